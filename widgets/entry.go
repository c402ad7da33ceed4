package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// ValueEntry edits a value as it is typed, so Run and Save never miss an edit. While the text
// cannot be read the value stays as it was before, and leaving the entry shows it again.
type ValueEntry struct {
	widget.Entry
	// OnKey may take a key before the entry does.
	OnKey func(key fyne.KeyName) (taken bool)
	// Refusal says why the last text was not taken.
	Refusal string

	editor                  Editor
	value                   Value
	before                  string
	loading, focused, begun bool
}

// NewValueEntry returns an entry with no value yet.
func NewValueEntry(editor Editor) *ValueEntry {
	e := &ValueEntry{editor: editor}
	e.ExtendBaseWidget(e)
	e.OnChanged = e.typed
	return e
}

// Bind points the entry at a value.
func (e *ValueEntry) Bind(v Value) {
	e.value, e.Refusal, e.begun = v, "", false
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
	if e.begun {
		e.editor.Amended()
	} else {
		e.begun = true
		e.editor.Edited()
	}
}

// FocusGained implements fyne.Focusable.
func (e *ValueEntry) FocusGained() {
	e.focused, e.begun, e.before = true, false, e.value.Get()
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
