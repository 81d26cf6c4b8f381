package phantomx

import (
	"fmt"
	"math"

	"computatrix/hw"
	"computatrix/hw/dynamixel"
	"computatrix/hw/wire"
)

// farOutside is how many degrees past its limits a joint may lie, as a limp robot's do, before its settings are doubted.
const farOutside = 45

func (r *Robot) Check() []hw.Finding {
	return dynamixel.Check(r.line, r.config.Baud, ax12, r.config.ids(), loop, func(bus *dynamixel.Bus) []hw.Finding {
		s := newServos(r.config, bus)
		if err := s.checkTravel(); err != nil {
			return []hw.Finding{dynamixel.FindingOf(err)}
		}
		states, err := bus.States(s.ids)
		if err != nil {
			return []hw.Finding{dynamixel.FindingOf(err)}
		}
		copy(s.states[:], states)
		return s.checkAngles()
	})
}

// checkTravel refuses a servo whose own angle limits would drop some goals. If both are 0 it is a wheel, and would spin.
func (s *servos) checkTravel() error {
	run := ax12.MinPosition.Through(ax12.MaxPosition)
	for i, joint := range s.joints {
		data, err := s.bus.Read(joint.ID, run)
		if err != nil {
			return s.named(err)
		}
		least, most := ax12.MinPosition.In(run, data), ax12.MaxPosition.In(run, data)
		if a, b := s.position(i, joint.Min), s.position(i, joint.Max); most == 0 || min(a, b) < least || max(a, b) > most {
			return &wire.OpenError{
				Problem: fmt.Sprintf("%s, servo %d, has angle limits of %d and %d, and needs %d to %d", jointName(i), joint.ID, least, most, min(a, b), max(a, b)),
				Mend:    "In Dynamixel Wizard, choose joint mode and widen its CW and CCW Angle Limits",
			}
		}
	}
	return nil
}

func (s *servos) checkAngles() (findings []hw.Finding) {
	for i, joint := range s.joints {
		angle := s.angle(i)
		finding := hw.Finding{Text: fmt.Sprintf("%s, servo %d, is at %.0f°", jointName(i), joint.ID, angle)}
		if math.Abs(angle-joint.clamp(angle)) > farOutside {
			finding.Text += fmt.Sprintf(", far from its range of %v° to %v°", joint.Min, joint.Max)
			finding.Mend = "Unfold the leg by hand. If the angle does not match what you see, correct the joint's offset and reversed"
		}
		findings = append(findings, finding)
	}
	return findings
}
