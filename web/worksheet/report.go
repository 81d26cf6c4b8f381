package worksheet

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"computatrix/classroom"
	"computatrix/lessons"
	"computatrix/web/ui"
	"computatrix/web/visitor"
)

// report is one student's answers, with the runs that they were checked against.
type report struct {
	// student and class are empty for someone who works alone.
	student, class string
	lessons        lessons.Library
	work           work
	// address is the server's, for replay links that work from paper.
	address    string
	figurePath func(code string) string
}

// firstToShow reports whether no earlier question of a lesson has the same figure.
func (r report) firstToShow(l *lessons.Lesson, q *lessons.Question) bool {
	for _, other := range l.Questions() {
		if r.work.to(l, other).Run == r.work.to(l, q).Run {
			return other == q
		}
	}
	return false
}

func (s site) lessonReport(w http.ResponseWriter, r *http.Request, l *lessons.Lesson) error {
	return s.ownReport(w, r, func(work) lessons.Library { return lessons.Library{l} })
}

func (s site) wholeReport(w http.ResponseWriter, r *http.Request) error {
	return s.ownReport(w, r, func(answers work) lessons.Library { return begun(s.Lessons, answers) })
}

func (s site) ownReport(w http.ResponseWriter, r *http.Request, choose func(work) lessons.Library) error {
	answers, err := s.Store.Answers(visitor.Of(r))
	if err != nil {
		return err
	}
	own := report{lessons: choose(answers), work: answers, address: s.Address(r), figurePath: figurePath}
	if class, seat := s.SeatOf(r); seat != nil {
		own.student, own.class = seat.Name, class.Name
	}
	ui.Render(w, r, http.StatusOK, reportPage(own, visitor.Of(r)))
	return nil
}

func (s site) seatReport(w http.ResponseWriter, r *http.Request, c *classroom.Class) error {
	seat := c.Seat(chi.URLParam(r, "seat"))
	if seat == nil {
		return classroom.ErrNoSeat
	}
	answers, err := s.workToGrade(seat.ID)
	if err == nil {
		ui.Render(w, r, http.StatusOK, reportPage(s.reportOf(r, c, student{Seat: *seat, work: answers}), visitor.Of(r)))
	}
	return err
}

func (s site) reportOf(r *http.Request, c *classroom.Class, who student) report {
	return report{who.Name, c.Name, begun(s.Lessons, who.work), who.work, s.Address(r), figurePath}
}
