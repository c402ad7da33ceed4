package app

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"alma/engine"
	"alma/engine/report/picture"
	"alma/widgets"
)

const noGrid = "No grid"

// mapPanel is the live map with its choice of layers.
type mapPanel struct {
	w       *Window
	content fyne.CanvasObject

	picture     *widgets.Picture
	layer       *widget.Select
	individuals *widget.Check
	choices     []engine.GridChoice
	grid        engine.GridMemberName
	scene       mapScene
}

func newMapPanel(w *Window) *mapPanel {
	m := &mapPanel{w: w, picture: widgets.NewPicture(fyne.NewSize(260, 140)), individuals: widget.NewCheck("Individuals", nil)}
	m.layer = widget.NewSelect([]string{noGrid}, m.chooseGrid)
	bar := container.NewBorder(nil, nil,
		container.NewHBox(widgets.NewHeading("Map"), sized(220, m.layer), m.individuals),
		widgets.NewTool("Export PNG", theme.DownloadIcon(), m.export))
	m.content = container.NewBorder(container.NewPadded(bar), nil, nil, nil, m.picture)
	return m
}

func (m *mapPanel) reset() {
	m.grid, m.scene, m.layer.Selected = engine.GridMemberName{}, mapScene{}, noGrid
	m.individuals.SetChecked(true)
	m.offer(nil)
}

func (m *mapPanel) chooseGrid(string) {
	m.grid = engine.GridMemberName{}
	if i := m.layer.SelectedIndex(); i > 0 {
		m.grid = m.choices[i-1].GridMemberName
	}
	m.w.run.want(func(now *wish) { now.grid, now.frame = m.grid, true })
}

func (m *mapPanel) offer(choices []engine.GridChoice) {
	m.choices, m.layer.Options, m.layer.Selected = choices, []string{noGrid}, noGrid
	for _, c := range choices {
		if m.layer.Options = append(m.layer.Options, c.Title); c.GridMemberName == m.grid {
			m.layer.Selected = c.Title
		}
	}
	widgets.Enable(m.layer, len(choices) > 0)
	m.layer.Refresh()
}

func (m *mapPanel) follow(run *runner) []drawing {
	scene := mapScene{run.newestFrame(), m.picture.Pixels(m.w.Canvas()), m.individuals.Checked}
	// The project's last picture stays while a run is set up or an edit has left a problem.
	if scene.frame == nil {
		scene.frame = m.scene.frame
	}
	if scene == m.scene {
		return nil
	}
	if m.scene = scene; scene.frame != nil && !slices.Equal(scene.frame.GridMembers, m.choices) {
		m.offer(scene.frame.GridMembers)
	}
	return []drawing{{into: m.picture, draw: func() *image.RGBA { return picture.Map(scene.frame, scene.size, scene.individuals) }}}
}

func (m *mapPanel) export() {
	if scene := m.scene; scene.frame != nil {
		m.w.exportPNG("map", func() *image.RGBA {
			return picture.Map(scene.frame, picture.Size{Width: 2000, Height: 1700, Scale: 2}, scene.individuals)
		})
	}
}
