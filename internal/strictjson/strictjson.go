// Package strictjson reads JSON that people write, and words its mistakes for them.
package strictjson

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"computatrix/internal/suggest"
)

var errNull = errors.New("null")

// A null would otherwise be read as zero without a word.
var refuseNullNumbers = json.WithUnmarshalers(json.UnmarshalFromFunc(func(d *jsontext.Decoder, _ *float64) error {
	if d.PeekKind() == 'n' {
		return errNull
	}
	return json.SkipFunc
}))

// Unmarshal fills a struct. Unknown and repeated keys are errors; their case is free.
func Unmarshal(text []byte, into any) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return errors.New("it is empty")
	}
	err := json.Unmarshal(text, into, json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true), refuseNullNumbers)
	at := func(offset int64, cause error) error {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:min(int(offset), len(text))], []byte("\n")), cause)
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return at(syntax.ByteOffset, syntaxCause(syntax))
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		return at(semantic.ByteOffset, semanticCause(semantic))
	}
	return err
}

func syntaxCause(e *jsontext.SyntacticError) error {
	switch {
	case errors.Is(e, io.ErrUnexpectedEOF):
		return errors.New("the JSON stops short; it looks truncated")
	case errors.Is(e, jsontext.ErrDuplicateName):
		return fmt.Errorf("the key %.60q appears twice", e.JSONPointer.LastToken())
	}
	return fmt.Errorf("not valid JSON: %w (JSON needs straight double quotes, finite numbers with a decimal point, and no comments or trailing commas)", e.Err)
}

func semanticCause(e *json.SemanticError) error {
	key := e.JSONPointer.LastToken()
	if errors.Is(e, json.ErrUnknownName) {
		return suggest.Unknown("key", key, keysOf(e.GoType))
	}
	subject := "the top level"
	if e.JSONPointer != "" {
		subject = fmt.Sprintf("%.80q", strings.TrimPrefix(string(e.JSONPointer), "/"))
	}
	return fmt.Errorf("%s must be %s", subject, describe(e.GoType))
}

func keysOf(t reflect.Type) []string {
	var keys []string
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		keys = append(keys, key)
	}
	return keys
}

func describe(t reflect.Type) string {
	if t == nil {
		return "of another type"
	}
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem())
	case reflect.Float64:
		return "a finite number, without quotes"
	case reflect.Int:
		return "a whole number, without quotes"
	case reflect.Uint64:
		return "a whole number from 0 up, without quotes"
	case reflect.String:
		return "text in double quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list in [ ]"
	}
	return "an object in { }"
}
