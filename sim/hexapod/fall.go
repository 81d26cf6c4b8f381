package hexapod

import (
	"fmt"
	"strings"

	"computatrix/sim/hexapod/gait"
)

// fall is the legs that gave no support at the moment of falling, by reason.
type fall struct{ lifted, held, amputated gait.Set }

func (f fall) note() string {
	if f.lifted.Count() == Legs {
		return "All six feet were off the ground at once."
	}
	var causes []string
	add := func(legs gait.Set, state string) {
		if legs != 0 {
			causes = append(causes, legs.String()+" "+state)
		}
	}
	add(f.amputated, "amputated")
	add(f.held, "held up")
	add(f.lifted, "off the ground")
	outside := fmt.Sprintf("the centre of mass lay outside the planted feet for more than %.0f ms.", fallSeconds*1000)
	if len(causes) == 0 {
		return "Although every foot was down, " + outside
	}
	return "With " + strings.Join(causes, " and with ") + ", " + outside
}
