package gait

const (
	// recentSpans is about ten cycles, as each cycle has twelve foot changes.
	recentSpans = 128
	// windowSpans, five cycles, is what the measures cover, within windowSeconds.
	windowSpans   = 60
	windowSeconds = 10
	// restSeconds without a lift-off or landing means that stepping has stopped.
	restSeconds = 2
	// A name is reviewed every reviewSeconds, and a new one is taken once it has
	// come up agreeingReviews times in a row.
	reviewSeconds   = 0.25
	agreeingReviews = 4
)

// Watcher follows the last few cycles and keeps a name that does not flicker.
// It is a plain value of fixed size: assignment copies it.
type Watcher struct {
	spans [recentSpans]span
	count int

	name, candidate Name
	agreed          int
	sinceReview     float64
}

// NewWatcher returns a watcher that has seen nothing.
func NewWatcher() Watcher { return Watcher{name: Starting} }

// Add takes the next moment.
func (w *Watcher) Add(m Moment) {
	if w.count == len(w.spans) {
		w.count = copy(w.spans[:], w.spans[len(w.spans)-windowSpans:])
	}
	w.count = len(extend(w.spans[:w.count], m))
	if m.Fallen {
		w.name = Fallen
	} else if w.sinceReview += m.Seconds; w.sinceReview >= reviewSeconds {
		w.sinceReview = 0
		w.review()
	}
}

func (w *Watcher) review() {
	measures := w.Measures()
	name := measures.nameAfter(w.name)
	if name != w.candidate {
		w.candidate, w.agreed = name, 0
	}
	if w.agreed++; w.agreed >= agreeingReviews {
		w.name = name
	}
}

// Name is the gait's steady name.
func (w *Watcher) Name() Name { return w.name }

// Measures sums up the last few cycles, or the present rest.
func (w *Watcher) Measures() Measures {
	spans := w.spans[:w.count]
	first, seconds, resting := len(spans), float32(0), true
	for first > 0 && len(spans)-first < windowSpans && seconds < windowSeconds {
		if resting && seconds >= restSeconds {
			break
		}
		first--
		seconds += spans[first].seconds
		resting = resting && spans[first].up == spans[len(spans)-1].up
	}
	m := measure(spans[first:])
	m.Fallen = w.name == Fallen
	return m
}
