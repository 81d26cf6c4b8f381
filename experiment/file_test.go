package experiment_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"computatrix/experiment"
)

func oneEvent(keys string) string { return oneSecond(`"events": [{"at": 0, ` + keys + `}]`) }

// mistakes maps a bad file to what its message must say.
var mistakes = map[string]string{
	`{"model": "hexapod", "seconds": 1}`:                    `write "format": 1`,
	`{"format": 2, "novelty": true}`:                        `format 2 comes from a newer Computatrix`,
	`{"format": 1, "seconds": 1}`:                           `"model" is missing`,
	`{"format": 1, "model": "hexpod"}`:                      `did you mean "hexapod"?`,
	`{"format": 1, "model": "hexapod"}`:                     `"seconds" is missing`,
	`{"format": 1, "model": "hexapod", "seconds": -1}`:      `"seconds" is -1; it must be above 0`,
	oneSecond(`"evnts": []`):                                `unknown key "evnts"; did you mean "events"?`,
	oneSecond(`"seed": null`):                               `"seed" must be a whole number`,
	oneSecond(`"revision": -1`):                             `"revision" is -1`,
	oneSecond(`"sample_ms": 0`):                             `sample_ms is 0; it must be from 1 to 3600000 ms (nearest: 1)`,
	oneSecond(`"set": {"drve": 1}`):                         `did you mean "drive"? (computatrix describe lists them all)`,
	oneSecond(`"set": {"drive": 1.5}`):                      `drive is 1.5; it must be from -2 to 1 nA (nearest: 1)`,
	oneSecond(`"set": {"drive": null}`):                     `"drive" must be a finite number`,
	oneSecond(`"set": {"drive": 1, "Drive": 0}`):            `"Drive" and "drive" are the same name`,
	oneSecond(`"set": {"L1.P->L2.P": 1}`):                   `did you mean "L1.P->L2.P.weight"?`,
	oneSecond(`"record": ["L2.P.voltge"]`):                  `unknown signal "L2.P.voltge"; did you mean "L2.P.voltage"?`,
	oneSecond(`"events": [{"at": 2, "lesion": ["C"]}]`):     `event 1: "at" is 2; it must be from 0 to the experiment's 1 seconds`,
	oneSecond(`"events": [{"at": -1, "lesion": ["C"]}]`):    `event 1: "at" is -1`,
	oneSecond(`"events": [{"at": 1e300, "lesion": ["C"]}]`): `event 1: "at" is 1e+300`,
	oneSecond(`"events": [{"at": 1, "lesion": ["C"]}, {}]`): `event 2: it does nothing`,
	oneEvent(`"leison": ["C"]`):                             `did you mean "lesion"?`,
	oneEvent(`"lesion": "C"`):                               `"lesion" must be a list in [ ]`,
	oneEvent(`"lesion": ["*.FSA"]`):                         `did you mean "*.`,
	oneEvent(`"lesion": ["L1.*"]`):                          `unknown part "L1.*"`,
	oneEvent(`"restore": ["L2"]`):                           `did you mean "L2.P"?`,
	oneEvent(`"set": {"step_ms": 2}`):                       `step_ms can be set only at the start`,
	oneEvent(`"lesion": ["C"], "share": 50`):                `"share" is 50; it must be above 0 and at most 1`,
	oneEvent(`"restore": ["C"], "share": 0.5`):              `"share" needs a "lesion"`,
	oneEvent(`"do": {}`):                                    `"do" needs an "action"`,
	oneEvent(`"do": {"action": "puls"}`):                    `did you mean "pulse"?`,
	oneEvent(`"do": {"action": "pulse"}`):                   `pulse needs a "target"`,
	oneEvent(`"do": {"action": "stand", "target": "C"}`):    `stand takes no "target"`,

	oneEvent(`"do": {"action": "pulse", "target": "L2.Fot"}`):                        `did you mean "L2.Foot"?`,
	oneEvent(`"do": {"action": "pulse", "target": "C", "with": {"currnt": 1}}`):      `did you mean "current"?`,
	oneEvent(`"do": {"action": "pulse", "target": "C", "with": {"ms": 0}}`):          `ms is 0; it must be from 1`,
	oneEvent(`"do": {"action": "pulse", "target": "C", "with": {"ms": 5, "MS": 9}}`): `are the same name`,
}

func TestMistakesNameTheCauseAndWhatIsAllowed(t *testing.T) {
	for file, want := range mistakes {
		_, err := experiment.Read(strings.NewReader(file))
		wantError(t, err, want)
	}
}

func TestEveryLimitIsRefusedQuickly(t *testing.T) {
	const over = experiment.MaxChanges + 1
	list := func(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }
	var names strings.Builder
	for i := range over {
		fmt.Fprintf(&names, `"p%d": 0, `, i)
	}
	for _, c := range []struct{ file, want string }{
		{sample + strings.Repeat(" ", experiment.MaxFileBytes), "limit of 8 MiB"},
		{`{"format": 1, "model": "hexapod", "seconds": 1e9}`, `"seconds" is 1000000000; it must be above 0 and at most 14400`},
		{`{"format": 1, "model": "hexapod", "seconds": 1441, "set": {"step_ms": 0.1}}`, "at most 1440"},
		{oneSecond(`"title": "` + strings.Repeat("é", experiment.MaxTitle+1) + `"`), "limit of 120 characters"},
		{oneSecond(`"events": ` + list(`{}`, over)), "at most 40000 changes"},
		{oneSecond(`"events": ` + list(`{"lesion": ["*.P->*.P"]}`, over/14+1)), "at most 40000 changes"},
		{oneSecond(`"set": {` + names.String() + `"drive": 0}`), "at most 40000 changes"},
		{oneSecond(`"record": ` + list(`"x"`, over)), "more than 40000 signals"},
		{oneEvent(`"lesion": ["` + strings.Repeat("*", 100) + `"]`), "unknown part"},
		{oneEvent(`"lesion": ["*` + strings.Repeat("A", 100_000) + `*"]`), "unknown part"},
		{strings.Repeat("[", 100_000), "must be an object"},
	} {
		start := time.Now()
		_, err := experiment.Read(strings.NewReader(c.file))
		wantError(t, err, c.want)
		if took := time.Since(start); took > 5*time.Second {
			t.Errorf("%s: took %v", c.want, took)
		}
	}
}

func TestFilesReadTheSameHoweverNotepadSavesThem(t *testing.T) {
	want := read(t, sample).File()
	for name, saving := range map[string]encoding.Encoding{
		"UTF-8":          unicode.UTF8,
		"UTF-8 with BOM": unicode.UTF8BOM,
		"UTF-16 LE":      unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":      unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		file, err := saving.NewEncoder().String(strings.ReplaceAll(sample, "\n", "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		if got := read(t, file).File(); !bytes.Equal(got, want) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func FuzzWhatIsReadCanBeSavedAndRun(f *testing.F) {
	f.Add(sample)
	f.Add("\xef\xbb\xbf" + oneSecond(`"seed": 3.0, "set": {"step_ms": 0.3}`))
	for _, file := range slices.Sorted(maps.Keys(mistakes)) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		plan, err := experiment.Read(strings.NewReader(file))
		if err != nil {
			wantError(t, err, "")
			return
		}
		if saved := plan.File(); !bytes.Equal(read(t, string(saved)).File(), saved) {
			t.Errorf("it changes when read again: %s", saved)
		}
		plan.Start().StepTo(10)
	})
}
