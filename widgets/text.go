package widgets

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Capitalized returns text with its first letter in upper case.
func Capitalized(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Sentence turns the text of an error into a sentence.
func Sentence(text string) string {
	if !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "?") {
		text += "."
	}
	return Capitalized(text)
}

// Note is wrapped text in small type: help, or in red a fault.
type Note struct{ widget.RichText }

// NewNote returns a note that shows help.
func NewNote(help string) *Note {
	n := &Note{}
	n.Wrapping, n.Scroll = fyne.TextWrapWord, container.ScrollNone
	n.ExtendBaseWidget(n)
	n.Say(help, "")
	return n
}

// Say shows the fault if there is one, and otherwise the help.
func (n *Note) Say(help, fault string) {
	style := widget.RichTextStyle{SizeName: theme.SizeNameCaptionText, ColorName: theme.ColorNamePlaceHolder}
	if fault != "" {
		help, style.ColorName = fault, theme.ColorNameError
	}
	if len(n.Segments) == 0 || n.String() != help {
		n.Segments = []widget.RichTextSegment{&widget.TextSegment{Text: help, Style: style}}
		n.Refresh()
	}
}

// NewHeading returns a line of bold text.
func NewHeading(text string) *widget.Label {
	return widget.NewLabelWithStyle(text, fyne.TextAlignLeading, fyne.TextStyle{Bold: true})
}

// NewParagraph returns wrapped text.
func NewParagraph(text string) *widget.Label {
	label := widget.NewLabel(text)
	label.Wrapping = fyne.TextWrapWord
	return label
}

// NewTool returns a quiet button.
func NewTool(label string, icon fyne.Resource, tapped func()) *widget.Button {
	button := widget.NewButtonWithIcon(label, icon, tapped)
	button.Importance = widget.LowImportance
	return button
}

// Enable switches a control on or off, and redraws it only if that changes it.
func Enable(control fyne.Disableable, on bool) {
	if on && control.Disabled() {
		control.Enable()
	} else if !on && !control.Disabled() {
		control.Disable()
	}
}

// SetText changes a label only if its text differs, which spares a layout in every frame.
func SetText(label *widget.Label, text string) {
	if label.Text != text {
		label.SetText(text)
	}
}

// Reveal shows or hides an object.
func Reveal(object fyne.CanvasObject, shown bool) {
	if shown && !object.Visible() {
		object.Show()
	} else if !shown && object.Visible() {
		object.Hide()
	}
}

// NewMenuTool returns a quiet button that opens a menu below itself.
func NewMenuTool(label string, menu func() *fyne.Menu) *widget.Button {
	button := NewTool(label, theme.MenuDropDownIcon(), nil)
	button.IconPlacement, button.OnTapped = widget.ButtonIconTrailingText, func() {
		canvas := fyne.CurrentApp().Driver().CanvasForObject(button)
		widget.ShowPopUpMenuAtRelativePosition(menu(), canvas, fyne.NewPos(0, button.Size().Height), button)
	}
	return button
}

// Ticked returns a menu item with or without a tick.
func Ticked(label string, ticked bool, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Checked: ticked, Action: action}
}
