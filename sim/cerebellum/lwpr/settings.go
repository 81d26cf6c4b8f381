package lwpr

// Settings are a model's constants. They suit inputs and targets of about unit size.
type Settings struct {
	Inputs int // N
	// InitialMetric is D in a new field: one over its squared width.
	InitialMetric float64
	// InitialMetrics gives D input by input. Inputs beyond its end take InitialMetric.
	InitialMetrics []float64

	AddBelow   float64 // w_gen: add a field when no activation exceeds this
	PruneAbove float64 // w_prune: drop a field when two exceed this; 1 never prunes
	MaxFields  int     // no field is added past this; 0 sets no limit

	// The forgetting factor λ, at most 1, drifts from ForgetStart to ForgetFinal.
	ForgetStart, ForgetFinal float64
	// Ridge is a₀, the variance that a projection starts with. A large one makes slopes grow slowly.
	Ridge float64
	// ProjectionGain is θ: add a projection when the last one cut the error to below this share.
	ProjectionGain float64

	LearnMetric bool
	MetricRate  float64 // α
	Penalty     float64 // γ, which stops fields from shrinking without end
}

// Defaults returns the settings of Klanke and Vijayakumar's LWPR library, with a cap on fields.
func Defaults(inputs int) Settings {
	return Settings{
		Inputs: inputs, InitialMetric: 25,
		AddBelow: 0.1, PruneAbove: 1, MaxFields: 1000,
		ForgetStart: 0.999, ForgetFinal: 0.99999, Ridge: 1e-10, ProjectionGain: 0.5,
		LearnMetric: true, MetricRate: 50, Penalty: 1e-6,
	}
}

func (s *Settings) initialMetric(input int) float64 {
	metric := s.InitialMetric
	if input < len(s.InitialMetrics) {
		metric = s.InitialMetrics[input]
	}
	return clamp(max(metric, 0))
}
