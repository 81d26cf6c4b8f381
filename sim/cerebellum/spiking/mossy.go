package spiking

// The rule from mossy fibre to nuclear cells, which slowly copies what the
// Purkinje cells have learnt. X is a trace that jumps by 1 at a spike.
//
//	fibre k spikes:          m_k += gain·(balance − mean X_PC) + leak·(rest − m_k)
//	a Purkinje cell spikes:  every m_k −= gain·X_k/8
const (
	mossyGain    = 1e-6
	mossyBalance = 3.52 // twice the trace of a Purkinje cell at 88 Hz
	mossyLeak    = 2e-6
	mossyRest    = 0.3875
)

var traceDecay = decayPerTick(traceMS)

// mossySynapses join every fibre to the nuclear cells, with one weight per channel.
type mossySynapses struct {
	rate     float64           // multiplies every change
	purkinje [channels]float64 // mean X_PC
	fibres   [MaxFibres]float64
	weights  [channels][MaxFibres]float64
}

func (s *mossySynapses) start() {
	s.rate = 1
	for k := range MaxFibres {
		s.weights[Plus][k], s.weights[Minus][k] = mossyRest, mossyRest
	}
}

// step runs one tick. No fibre beyond the first few, counted by used, has ever spiked.
func (s *mossySynapses) step(fibres uint64, purkinje uint16, used int, current *[Cells]float64) {
	traces, decay := s.fibres[:used], traceDecay
	for k := range traces {
		traces[k] *= decay
	}
	s.purkinje[Plus] *= decay
	s.purkinje[Minus] *= decay
	gain, leak := s.rate*mossyGain, s.rate*mossyLeak
	for ; fibres != 0; fibres &= fibres - 1 {
		k := firstFibre(fibres)
		s.fibres[k]++
		for c := range channels {
			weight := s.weights[c][k]
			for i := range CellsPerChannel {
				current[c*CellsPerChannel+i] += weight
			}
			s.weights[c][k] = clip(weight+gain*(mossyBalance-s.purkinje[c])+leak*(mossyRest-weight), MaxMossyWeight)
		}
	}
	for ; purkinje != 0; purkinje &= purkinje - 1 {
		c := firstCell(purkinje) / CellsPerChannel
		s.purkinje[c] += 1.0 / CellsPerChannel
		weights := s.weights[c][:len(traces)]
		for k, trace := range traces {
			weights[k] = clip(weights[k]-gain/CellsPerChannel*trace, MaxMossyWeight)
		}
	}
}

func (s *mossySynapses) flush() {
	flush(s.purkinje[:])
	flush(s.fibres[:])
}
