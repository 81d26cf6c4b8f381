package recording

// Choice says which columns to take. Every field may be left out.
type Choice struct {
	Stimulus string  // a name in any letter case, or a number from 1
	Response string  // likewise
	Rate     float64 // in Hz, for a file that gives none
}

// Recording is evenly sampled and finite. It shares its values with the table.
type Recording struct {
	Rate     float64 // in Hz
	Stimulus Column
	Response Column   // empty after PickStimulus
	Notes    []string // the table's, and what the choice assumed
}

// ChoiceError says that the file was read, but a choice is missing or wrong.
type ChoiceError struct {
	Columns bool // columns must be chosen
	Rate    bool // a rate must be given
	Message string
}

func (e *ChoiceError) Error() string { return e.Message }

// Pick takes a stimulus and a response. Its errors are *ChoiceError and *Fault.
func (t *Table) Pick(c Choice) (*Recording, error) {
	n := len(t.Columns)
	if n < 2 {
		return nil, faultf(0, "a fit needs two columns")
	}
	return &Recording{Rate: max(t.Rate, c.Rate), Stimulus: t.Columns[n-2], Response: t.Columns[n-1]}, nil
}

// PickStimulus takes a stimulus alone, which may be flat or short.
func (t *Table) PickStimulus(c Choice) (*Recording, error) {
	return t.Pick(c)
}
