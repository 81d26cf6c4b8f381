package store

import (
	"database/sql"
	"errors"
)

// Mystery is a visitor's hidden lesion, and their record with earlier ones.
type Mystery struct {
	// Guess is empty until it is made.
	Part, Guess   string
	Tried, Solved int
}

// Mystery returns the zero value if the visitor has never had one.
func (s *Store) Mystery(visitor string) (Mystery, error) {
	var m Mystery
	err := s.db.QueryRow(`SELECT part, guess, tried, solved FROM mysteries WHERE visitor = ?`, visitor).Scan(&m.Part, &m.Guess, &m.Tried, &m.Solved)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return m, err
}

// HideLesion starts a mystery, unless one is waiting for its guess.
func (s *Store) HideLesion(visitor, part string) error {
	_, err := s.db.Exec(`INSERT INTO mysteries VALUES (?1, ?2, '', 0, 0)
		ON CONFLICT DO UPDATE SET part = ?2, guess = '' WHERE guess != ''`, visitor, part)
	return err
}

// GuessLesion takes the first guess at a mystery, and ignores later ones.
func (s *Store) GuessLesion(visitor, part string) error {
	_, err := s.db.Exec(`UPDATE mysteries SET guess = ?2, tried = tried + 1, solved = solved + (part = ?2)
		WHERE visitor = ?1 AND guess = ''`, visitor, part)
	return err
}
