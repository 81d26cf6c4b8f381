package desk

import (
	"errors"
	"net/http"

	"computatrix/classroom"
	"computatrix/web/ui"
	"computatrix/web/visitor"
)

// TeacherCookie holds the secret of an operator's session.
const TeacherCookie = "computatrix_teacher"

// ClassCookie remembers which class a teacher is teaching.
const ClassCookie = "computatrix_class"

// ErrNotTeacher refuses anyone who has not given the operator's key.
var ErrNotTeacher = ui.Refuse(http.StatusForbidden, errors.New("this is for the teacher, who signs in at /teach"))

// Seat is middleware that makes a seated browser's work its seat's.
func (d *Desk) Seat(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, seat := d.SeatOf(r); seat != nil {
			r = visitor.Seated(r, seat.ID)
		}
		next.ServeHTTP(w, r)
	})
}

// SeatOf returns the class and seat that a request's browser has now, or nils.
func (d *Desk) SeatOf(r *http.Request) (*classroom.Class, *classroom.Seat) {
	return d.Rooms.SeatOf(visitor.Device(r))
}

// IsTeacher reports whether a request's browser is signed in with the operator's key.
func (d *Desk) IsTeacher(r *http.Request) bool {
	cookie, err := r.Cookie(TeacherCookie)
	return err == nil && d.Operator.Knows(cookie.Value)
}

// Taught is the class whose wall a teacher last opened, or nil.
func (d *Desk) Taught(r *http.Request) *classroom.Class {
	cookie, err := r.Cookie(ClassCookie)
	if err != nil || !d.IsTeacher(r) {
		return nil
	}
	return d.Rooms.Class(cookie.Value)
}

// TeachersOnly is middleware that refuses everyone else.
func (d *Desk) TeachersOnly(next http.Handler) http.Handler {
	return ui.Handle(func(w http.ResponseWriter, r *http.Request) error {
		if !d.IsTeacher(r) {
			return ErrNotTeacher
		}
		next.ServeHTTP(w, r)
		return nil
	})
}
