package sim

// A Simulation may satisfy any of these too.

// Fallible is a simulation that can diverge. From then on its steps change
// nothing, and its signals keep their last finite values.
type Fallible interface {
	// Failure explains the divergence, or is nil.
	Failure() error
}

// Spiking is a simulation with spikes to show.
type Spiking interface {
	// AppendSpikes adds two bytes for each spike of the last step: the row of
	// the model's raster, and when in the step it came, from 0 to 255.
	AppendSpikes(to []byte) []byte
}

// Detailed is a simulation with lists of numbers to show, such as its weights.
type Detailed interface {
	// Details returns new, finite, rounded lists by name.
	Details() map[string][]float64
}
