package strictjson

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var numbers = json.WithUnmarshalers(json.JoinUnmarshalers(
	json.UnmarshalFromFunc(refuseNull),
	json.UnmarshalFunc(func(text []byte, n *int) (err error) {
		*n, err = strconv.Atoi(withoutZeroFraction(text))
		return err
	}),
	json.UnmarshalFunc(func(text []byte, n *uint64) (err error) {
		*n, err = strconv.ParseUint(withoutZeroFraction(text), 10, 64)
		return err
	}),
))

// refuseNull is needed because a null would be read as zero without a word.
func refuseNull(d *jsontext.Decoder, _ *float64) error {
	if d.PeekKind() == 'n' {
		return errors.New("null")
	}
	return json.SkipFunc
}

// withoutZeroFraction lets scripts write the whole number 3 as 3.0.
func withoutZeroFraction(number []byte) string {
	if whole, fraction, _ := bytes.Cut(number, []byte(".")); len(bytes.Trim(fraction, "0")) == 0 {
		return string(whole)
	}
	return string(number)
}
