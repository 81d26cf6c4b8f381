package store

import "time"

// Question names one question of one lesson.
type Question struct{ Lesson, ID string }

// Answer is what a visitor wrote.
type Answer struct {
	Text string
	// Typed is when, in Unix milliseconds.
	Typed int64
	Check
	// Checks counts the texts that have been checked, this one included.
	Checks int
}

// Check is what came of checking an answer. Its Verdict is empty if there has been none.
type Check struct {
	Verdict, Feedback string
	// Run is the code of the document that replays the checked run, if there is one.
	Run string
}

// SaveAnswer keeps a text, unless a later one is there. A new text loses the old one's check.
func (s *Store) SaveAnswer(visitor string, q Question, text string, typed int64) error {
	// A stored time in the future means that the clock was put back, and must not block saving.
	now := time.Now().UnixMilli()
	_, err := s.db.Exec(`INSERT INTO answers (visitor, lesson, question, text, typed) VALUES (?1, ?2, ?3, ?4, ?5)
		ON CONFLICT DO UPDATE SET text = ?4, typed = ?5,
			verdict = iif(text = ?4, verdict, ''), feedback = iif(text = ?4, feedback, ''), run = iif(text = ?4, run, '')
		WHERE typed <= ?5 OR typed > ?6`, visitor, q.Lesson, q.ID, text, min(typed, now), now)
	return err
}

// SaveCheck keeps the check of a text, if that is still the answer.
func (s *Store) SaveCheck(visitor string, q Question, text string, c Check) error {
	_, err := s.db.Exec(`UPDATE answers SET verdict = ?, feedback = ?, run = ?, checks = checks + (verdict = '')
		WHERE visitor = ? AND lesson = ? AND question = ? AND text = ?`, c.Verdict, c.Feedback, c.Run, visitor, q.Lesson, q.ID, text)
	return err
}

// Answers returns all of a visitor's answers.
func (s *Store) Answers(visitor string) (map[Question]Answer, error) {
	rows, err := s.db.Query(`SELECT lesson, question, text, typed, verdict, feedback, run, checks FROM answers WHERE visitor = ?`, visitor)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	answers := map[Question]Answer{}
	for rows.Next() {
		var q Question
		var a Answer
		if err := rows.Scan(&q.Lesson, &q.ID, &a.Text, &a.Typed, &a.Verdict, &a.Feedback, &a.Run, &a.Checks); err != nil {
			return nil, err
		}
		answers[q] = a
	}
	return answers, rows.Err()
}
