package strictjson_test

import (
	"strings"
	"testing"

	"computatrix/internal/strictjson"
)

type order struct {
	Count int     `json:"count"`
	Seed  uint64  `json:"seed"`
	Size  float64 `json:"size"`
	Rush  bool    `json:"rush"`
	Items []struct {
		Name string `json:"name,omitzero"`
	} `json:"items"`
}

func TestKeysIgnoreCaseAndWholeNumbersStayExact(t *testing.T) {
	var got order
	err := strictjson.Unmarshal([]byte(`{"Count": 30.0, "SEED": 18446744073709551615, "size": 1e-1}`), &got)
	if err != nil || got.Count != 30 || got.Seed != 1<<64-1 || got.Size != 0.1 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestMistakesAreWordedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                              `it is empty`,
		`[]`:                               `line 1: the top level must be an object in { }`,
		"{\n\"size\": 1":                   `line 2: the JSON stops short`,
		"{\r\n\r\n\"size\": \"1\"}":        `line 3: "size" must be a finite number`,
		"{\n\"size\": null}":               `line 2: "size" must be a finite number`,
		`{"size": 1e999}`:                  `"size" must be a finite number`,
		"{\n\"count\": 1.5}":               `line 2: "count" must be a whole number`,
		`{"count": 1.0e1}`:                 `"count" must be a whole number`,
		`{"count": "1.0"}`:                 `"count" must be a whole number`,
		`{"count": null}`:                  `"count" must be a whole number`,
		`{"seed": null}`:                   `"seed" must be a whole number from 0`,
		`{"seed": -1}`:                     `"seed" must be a whole number from 0`,
		`{"seed": 18446744073709551616}`:   `"seed" must be a whole number from 0`,
		`{"rush": 1}`:                      `"rush" must be true or false`,
		`{"items": {}}`:                    `"items" must be a list in [ ]`,
		`{"items": [1]}`:                   `each item of "items" must be an object`,
		`{"items": [{"name": 1}]}`:         `"name" must be text in double quotes`,
		"{\"items\": [\n{\"nme\": \"\"}]}": `line 2: unknown key "nme"; did you mean "name"?`,
		`{"size": 1, "Size": 2}`:           `the key "Size" appears twice`,
		`{"size": 1,}`:                     `not after the last`,
		`{"size": NaN}`:                    `numbers such as 0.5`,
		`{“size”: 1}`:                      `straight double quotes`,
		`{} {}`:                            `not valid JSON`,
	} {
		if err := strictjson.Unmarshal([]byte(text), &order{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
