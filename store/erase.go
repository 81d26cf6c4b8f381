package store

import (
	"database/sql"
	"fmt"
)

// Erase deletes everything that some visitors own, and leaves no copy in the log.
func (s *Store) Erase(visitors ...string) error {
	if err := s.write(func(tx *sql.Tx) error { return erase(tx, visitors) }); err != nil {
		return err
	}
	_, err := s.db.Exec(`PRAGMA wal_checkpoint(truncate)`)
	return err
}

// erase finds the tables by their visitor column, so that a new one cannot be forgotten.
// A visitor also owns whatever is kept under "visitor/anything".
func erase(tx *sql.Tx, visitors []string) error {
	if len(visitors) == 0 {
		return nil
	}
	tables, err := column[string](tx.Query(`SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND c.name = 'visitor'`))
	if err != nil {
		return err
	}
	for _, visitor := range visitors {
		made, err := column[string](tx.Query(`SELECT code FROM makers WHERE visitor = ?`, visitor))
		if err != nil {
			return err
		}
		for _, table := range tables {
			statement := fmt.Sprintf(`DELETE FROM %s WHERE visitor = ?1 OR visitor BETWEEN ?1 || '/' AND ?1 || '/~'`, table)
			if _, err := tx.Exec(statement, visitor); err != nil {
				return err
			}
		}
		for _, code := range made {
			for _, table := range []string{"documents", "uploads"} {
				statement := fmt.Sprintf(`DELETE FROM %s WHERE code = ?1 AND NOT EXISTS (SELECT 1 FROM makers WHERE code = ?1)`, table)
				if _, err := tx.Exec(statement, code); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func madeBy(tx *sql.Tx, visitor, code string) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO makers VALUES (?, ?)`, visitor, code)
	return err
}
