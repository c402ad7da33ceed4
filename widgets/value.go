package widgets

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"alma/engine/param"
	"alma/engine/space"
)

// Value is one editable value, as forms and sheets see it.
type Value struct {
	Get func() string
	// Set returns why it cannot take the text, and then changes nothing.
	Set func(text string) error
	// Key is where problems with the value are reported.
	Key, Help string
	// Options makes it a choice, and Toggle a choice of true or false.
	Options []string
	Toggle  bool
	// Area is set for a value that is drawn on the map.
	Area *space.Area
	// Unused marks a value that a run would not read.
	Unused bool
}

// shown is the value as a cell or a button names it.
func (v Value) shown() string {
	switch {
	case v.Area == nil:
		return v.Get()
	case len(*v.Area) == 0:
		return "whole plot"
	case len(*v.Area) == 1:
		b := (*v.Area)[0]
		return fmt.Sprintf("%g × %g m", float32(b.East-b.West), float32(b.North-b.South))
	}
	return fmt.Sprintf("%d blocks", len(*v.Area))
}

// Editor is what forms need of the open project.
type Editor interface {
	// Edited is called after every change.
	Edited()
	// Fault returns the problem reported at a key or at one that contains it within a table.
	Fault(key string) string
	// PickArea lets the user draw an area on the map.
	PickArea(area *space.Area)
}

// ValueOf makes a cell of a block editable.
func ValueOf(b param.Block, c param.Cell) Value {
	f := c.Field
	help := f.Doc + "."
	if allowed := f.Range(); allowed != "" {
		help += " " + Capitalized(allowed) + "."
	}
	area, _ := param.As[space.Area](c)
	return Value{
		Get: c.Text, Set: c.Set, Key: c.Key(), Help: help,
		Options: c.Options(), Toggle: f.Type == param.Flag, Area: area, Unused: !b.Used(c),
	}
}

// ValueEntry edits a value as it is typed, so Run and Save never miss an edit. While the text
// cannot be read the value stays as it was before, and leaving the entry shows it again.
type ValueEntry struct {
	widget.Entry
	// OnEdit is called after each keystroke, and OnKey may take a key before the entry does.
	OnEdit func()
	OnKey  func(key fyne.KeyName) (taken bool)
	// Refusal says why the last text was not taken.
	Refusal string

	value            Value
	before           string
	loading, focused bool
}

// NewValueEntry returns an entry with no value yet.
func NewValueEntry(onEdit func()) *ValueEntry {
	e := &ValueEntry{OnEdit: onEdit}
	e.ExtendBaseWidget(e)
	e.OnChanged = e.typed
	return e
}

// Bind points the entry at a value.
func (e *ValueEntry) Bind(v Value) {
	e.value, e.Refusal = v, ""
	e.load()
}

// Sync shows a value that was changed elsewhere.
func (e *ValueEntry) Sync() {
	if !e.focused && e.Text != e.value.Get() {
		e.load()
	}
}

// Revert restores the value that the entry began with.
func (e *ValueEntry) Revert() { e.SetText(e.before) }

func (e *ValueEntry) load() {
	e.loading, e.before = true, e.value.Get()
	e.SetText(e.before)
	e.loading = false
}

func (e *ValueEntry) typed(text string) {
	if e.loading {
		return
	}
	e.Refusal = ""
	if err := e.value.Set(text); err != nil {
		_ = e.value.Set(e.before) // it held this text a moment ago
		e.Refusal = Sentence(err.Error()) + " The value stays " + e.value.Get() + "."
	}
	e.OnEdit()
}

// FocusGained implements fyne.Focusable.
func (e *ValueEntry) FocusGained() {
	e.focused, e.before = true, e.value.Get()
	e.Entry.FocusGained()
}

// FocusLost implements fyne.Focusable.
func (e *ValueEntry) FocusLost() {
	e.focused = false
	e.Entry.FocusLost()
	e.Sync()
}

// AcceptsTab implements fyne.Tabbable.
func (e *ValueEntry) AcceptsTab() bool { return e.OnKey != nil }

// TypedKey implements fyne.Focusable.
func (e *ValueEntry) TypedKey(event *fyne.KeyEvent) {
	if e.OnKey == nil || !e.OnKey(event.Name) {
		e.Entry.TypedKey(event)
	}
}
