package store

import (
	"database/sql"
	"errors"

	"computatrix/bench"
)

// LoadBench returns nil if there is none.
func (s *Store) LoadBench(key bench.Key) (*bench.Stored, error) {
	b := &bench.Stored{Key: key}
	err := s.db.QueryRow(`SELECT at, reached, speed, paused, experiment
		FROM benches JOIN bench_experiments USING (visitor, model) WHERE visitor = ? AND model = ?`, key.Visitor, key.Model,
	).Scan(&b.At, &b.End, &b.Speed, &b.Paused, &b.Experiment)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return b, err
}

// SaveBenches saves all or none.
func (s *Store) SaveBenches(benches []bench.Stored) error {
	return s.write(func(tx *sql.Tx) error {
		position, err := tx.Prepare(`INSERT INTO benches VALUES (?1, ?2, ?3, ?4, ?5, ?6, unixepoch())
			ON CONFLICT DO UPDATE SET at = ?3, reached = ?4, speed = ?5, paused = ?6, used = unixepoch()`)
		if err != nil {
			return err
		}
		for _, b := range benches {
			if _, err := position.Exec(b.Visitor, b.Model, b.At, b.End, b.Speed, b.Paused); err != nil {
				return err
			}
			if b.Experiment == nil {
				continue
			}
			if _, err := tx.Exec(`INSERT OR REPLACE INTO bench_experiments VALUES (?, ?, ?)`, b.Visitor, b.Model, b.Experiment); err != nil {
				return err
			}
		}
		return nil
	})
}
