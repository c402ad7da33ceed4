package column

import (
	"fmt"
	"slices"
	"strings"

	"alma/engine/sched"
	"alma/engine/state"
)

// Set is a group of columns of one length.
type Set struct {
	// columns is sorted by name, so the digest does not depend on who registered first.
	columns []storage
	rows    int
	removal removal
	// asked holds the columns that were added or adopted since TakeAsked.
	asked map[Column]bool
}

// Len returns the number of rows.
func (s *Set) Len() int { return s.rows }

func (s *Set) position(name string) (int, bool) {
	return slices.BinarySearchFunc(s.columns, name, func(c storage, name string) int {
		return strings.Compare(c.Name(), name)
	})
}

func adopt[C storage](s *Set, fresh C) (C, error) {
	i, found := s.position(fresh.Name())
	if !found {
		fresh.resize(sched.Alone, s.rows)
		s.columns = slices.Insert(s.columns, i, storage(fresh))
		return fresh, nil
	}
	existing, ok := s.columns[i].(C)
	if !ok {
		return fresh, fmt.Errorf("the member %q already exists with another type", fresh.Name())
	}
	return existing, nil
}

// Add returns the column of that name, and creates it if there is none.
func Add[T Value](s *Set, name string) (*Of[T], error) {
	c, err := adopt(s, &Of[T]{name: name})
	if s.asked == nil {
		s.asked = map[Column]bool{}
	}
	s.asked[c] = true
	return c, err
}

// TakeAsked returns the columns that Add has given out since the last call.
func (s *Set) TakeAsked() []Column {
	defer clear(s.asked)
	return slices.DeleteFunc(s.Columns(), func(c Column) bool { return !s.asked[c] })
}

// RowBytes returns the memory that a row takes.
func (s *Set) RowBytes() (bytes int) {
	for _, c := range s.columns {
		bytes += c.rowBytes()
	}
	return bytes
}

// Builtin adds a column whose name no other can have taken, because the set is new.
func Builtin[T Value](s *Set, name string) *Of[T] {
	c, err := Add[T](s, name)
	must(err)
	return c
}

// Find returns the column of that name, or nil.
func (s *Set) Find(name string) Column {
	i, found := s.position(name)
	if !found {
		return nil
	}
	c, _ := s.columns[i].(Column)
	return c
}

// Columns returns the columns by name.
func (s *Set) Columns() []Column {
	var all []Column
	for _, c := range s.columns {
		if c, ok := c.(Column); ok {
			all = append(all, c)
		}
	}
	return all
}

// Resize sets the number of rows. New rows hold zeros.
func (s *Set) Resize(rows int) { s.resizeEach(sched.Alone, rows) }

func (s *Set) resizeEach(pool sched.Pool, rows int) {
	s.rows = rows
	for _, c := range s.columns {
		c.resize(pool, rows)
	}
}

// worthThreads is a number of rows.
const worthThreads = 10_000

// ResizeOn is Resize with the columns spread over threads.
func (s *Set) ResizeOn(pool sched.Pool, rows int) error {
	added := rows - s.rows
	if added < worthThreads {
		s.resizeEach(pool, rows) // single births are many, and make no closure
		return nil
	}
	s.rows = rows
	return s.eachColumn(pool, added, func(i int) { s.columns[i].resize(pool, rows) })
}

// eachColumn uses threads if the work touches enough rows. It ends no sooner for being cancelled,
// which would leave columns of different lengths.
func (s *Set) eachColumn(pool sched.Pool, rows int, work func(i int)) error {
	if rows < worthThreads {
		for i := range s.columns {
			work(i)
		}
		return nil
	}
	return pool.Unstoppable().Each(len(s.columns), 1, func(p sched.Piece) error {
		work(p.Number)
		return nil
	})
}

// AppendRows copies rows of another set, and gains the columns of it that this one lacks.
func (s *Set) AppendRows(from *Set, rows []int32) { must(s.AppendRowsOn(sched.Alone, from, rows)) }

// AppendRowsOn is AppendRows with the columns spread over threads.
func (s *Set) AppendRowsOn(pool sched.Pool, from *Set, rows []int32) error {
	namesakes := make([]storage, len(from.columns))
	for i, c := range from.columns {
		namesakes[i] = c.namesakeIn(s)
	}
	if err := s.ResizeOn(pool, s.rows+len(rows)); err != nil {
		return err
	}
	return from.eachColumn(pool, len(rows), func(i int) { from.columns[i].copyTo(namesakes[i], rows) })
}

// must passes on an error that only a fault of the program can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Walk implements state.Part.
func (s *Set) Walk(codec *state.Codec) {
	if len(s.columns) == 0 {
		return
	}
	if rows := codec.Len(s.rows); rows != s.rows {
		s.Resize(rows)
	}
	for _, c := range s.columns {
		codec.Label(c.Name())
		c.walk(codec)
	}
}
