package worksheet

import (
	"context"
	"net/http"
	"slices"

	"computatrix/experiment"
	"computatrix/lessons"
	"computatrix/store"
	"computatrix/web/identify"
	"computatrix/web/ui"
	"computatrix/web/visitor"
)

// check marks the saved answer.
func (s site) check(w http.ResponseWriter, r *http.Request, l *lessons.Lesson) error {
	q, err := questionOf(r, l)
	if err != nil {
		return err
	}
	owner := visitor.Of(r)
	answers, err := s.Store.Answers(owner)
	if err != nil {
		return err
	}
	a := work(answers).to(l, q)
	// A right answer stays right, whatever the bench has done since.
	if a.Verdict != string(lessons.Right) {
		if a.Check, err = s.mark(r.Context(), attempt{owner, l, q, a.Text}); err != nil {
			return err
		}
		if a.Verdict != string(lessons.NotReady) {
			if err := s.Store.SaveCheck(owner, keyOf(l, q), a.Text, a.Check); err != nil {
				return err
			}
		}
	}
	ui.Render(w, r, http.StatusOK, freshVerdict(a.Check))
	return nil
}

// attempt is an answer on its way to a mark.
type attempt struct {
	owner    string
	lesson   *lessons.Lesson
	question *lessons.Question
	text     string
}

func (a attempt) against(e lessons.Evidence) (c store.Check, decided bool) {
	f := a.lesson.Mark(a.question.ID, a.text, e)
	return store.Check{Verdict: string(f.Verdict), Feedback: f.Message}, f.Verdict != lessons.NotReady
}

func (s site) mark(ctx context.Context, a attempt) (store.Check, error) {
	switch {
	case a.question.OfFit:
		return s.markByFit(ctx, a)
	case a.question.Kind == lessons.Number:
		return s.markByBench(ctx, a)
	}
	c, _ := a.against(lessons.Evidence{})
	return c, nil
}

func (s site) markByBench(ctx context.Context, a attempt) (store.Check, error) {
	step := slices.IndexFunc(a.lesson.Steps, func(s lessons.Step) bool { return slices.Contains(s.Questions(), a.question) })
	b, err := s.Bench(a.owner, a.lesson.Steps[step].Model)
	if err != nil {
		return store.Check{}, err
	}
	now := b.Snapshot()
	glance, ready := b.Glance()
	if !ready {
		return store.Check{Verdict: string(lessons.NotReady), Feedback: "Your bench is still catching up. Check again when it has."}, nil
	}
	e := lessons.Evidence{Plan: now.Plan, Tick: now.Tick, Reading: glance.Reading}
	c, decided := a.against(e)
	// The twin has to be replayed, so it is fetched only if the answer cannot be marked without it.
	if !decided && now.Plan.Compare == "twin" {
		twin := now.Plan.StartVariant(experiment.Twin)
		if err := twin.StepInTurns(ctx, s.Queue.For(a.owner), now.Tick, nil); err != nil {
			return c, err
		}
		e.Twin = new(twin.Simulation.Recent())
		c, decided = a.against(e)
	}
	if decided {
		c.Run, err = s.Store.Share(a.owner, now.Plan.Until(now.Tick).File())
	}
	return c, err
}

func (s site) markByFit(ctx context.Context, a attempt) (store.Check, error) {
	fit, err := identify.LatestFit(s.Queue, s.Store, a.owner)
	if err != nil || fit == nil {
		c, _ := a.against(lessons.Evidence{})
		return c, err
	}
	c, decided := a.against(lessons.Evidence{Fit: fit.Result, Locust: fit.Locust})
	if !decided {
		return c, nil
	}
	if c.Run, err = s.Store.Share(a.owner, fit.File); err != nil {
		return c, err
	}
	// Later, the figure would need the whole fit again.
	_, err = s.keepFigure(ctx, a.owner, c.Run, fit.Figure)
	return c, err
}
