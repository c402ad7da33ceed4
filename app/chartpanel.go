package app

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"alma/engine/report/picture"
	"alma/widgets"
)

// chartPanel is the column of live charts.
type chartPanel struct {
	w       *Window
	content fyne.CanvasObject

	column   *fyne.Container
	add      *widget.Button
	cards    []*chartCard
	subjects []picture.Subject
	// listedFor is the run whose subjects are on offer.
	listedFor *runner
}

type chartCard struct {
	content fyne.CanvasObject
	picture *widgets.Picture
	choice  *widget.Select
	subject picture.Subject
	scene   chartScene
}

func newChartPanel(w *Window) *chartPanel {
	p := &chartPanel{w: w, column: container.NewGridWithColumns(1)}
	p.add = widgets.NewTool("Add chart", theme.ContentAddIcon(), p.addNext)
	p.content = container.NewBorder(nil, container.NewHBox(p.add, layout.NewSpacer()), nil, nil, container.NewVScroll(p.column))
	return p
}

func (p *chartPanel) reset() {
	p.cards, p.subjects = nil, nil
	p.arrange()
}

func (p *chartPanel) arrange() {
	titles := make([]string, len(p.subjects))
	for i, s := range p.subjects {
		titles[i] = s.Title()
	}
	p.column.Objects = nil
	for _, card := range p.cards {
		card.choice.Options, card.choice.Selected = titles, card.subject.Title()
		p.column.Objects = append(p.column.Objects, card.content)
	}
	p.column.Refresh()
	widgets.Enable(p.add, len(p.subjects) > 0)
}

func (p *chartPanel) addNext() {
	unshown := slices.IndexFunc(p.subjects, func(s picture.Subject) bool {
		return !slices.ContainsFunc(p.cards, func(card *chartCard) bool { return card.subject == s })
	})
	card := &chartCard{subject: p.subjects[max(unshown, 0)], picture: widgets.NewPicture(fyne.NewSize(260, 160))}
	card.choice = widget.NewSelect(nil, func(string) { card.subject = p.subjects[card.choice.SelectedIndex()] })
	remove := widgets.NewTool("", theme.CancelIcon(), func() {
		p.cards = slices.DeleteFunc(p.cards, func(other *chartCard) bool { return other == card })
		p.arrange()
	})
	export := widgets.NewTool("Export PNG", theme.DownloadIcon(), func() { p.export(card) })
	bar := container.NewBorder(nil, nil, nil, container.NewHBox(export, remove), card.choice)
	card.content = container.NewBorder(container.NewPadded(bar), nil, nil, nil, card.picture)
	p.cards = append(p.cards, card)
	p.arrange()
}

// list offers a new run's subjects. The charts that it still has stay.
func (p *chartPanel) list(run *runner) {
	subjects, featured := run.subjects()
	p.listedFor = run
	if slices.Equal(subjects, p.subjects) {
		return
	}
	p.subjects = subjects
	p.cards = slices.DeleteFunc(p.cards, func(card *chartCard) bool { return !slices.Contains(subjects, card.subject) })
	const mostUnasked = 3
	for len(p.cards) < min(max(featured, 1), len(subjects), mostUnasked) {
		p.addNext()
	}
	p.arrange()
}

func (p *chartPanel) follow(run *runner, s status) []drawing {
	if p.listedFor != run {
		p.list(run)
	}
	var drawings []drawing
	for _, card := range p.cards {
		if scene := (chartScene{run, s.step, card.subject, card.picture.Pixels(p.w.Canvas())}); scene != card.scene {
			card.scene = scene
			drawings = append(drawings, drawing{into: card.picture, draw: func() *image.RGBA {
				return run.chart(scene.subject).Draw(scene.size, false)
			}})
		}
	}
	return drawings
}

func (p *chartPanel) export(card *chartCard) {
	chart := p.listedFor.chart(card.subject)
	p.w.exportPNG(card.subject.Metric.Name, func() *image.RGBA {
		return chart.Draw(picture.Size{Width: 2100, Height: 1320, Scale: 3}, true)
	})
}
