package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"alma/engine/param"
	"alma/engine/pop"
)

// AddBehavior appends a behavior with defaults. Its id is the wanted one, numbered if it is taken.
func (p *Project) AddBehavior(kind *Kind, wantedID string) *Component {
	id := wantedID
	for n := 2; p.Behavior(id) != nil; n++ {
		id = fmt.Sprintf("%s-%d", wantedID, n)
	}
	c := p.newComponent(kind, id)
	p.Behaviors = append(p.Behaviors, c)
	return c
}

// Behavior finds a behavior by id in any letter case, or returns nil.
func (p *Project) Behavior(id string) *Component {
	for _, c := range p.Behaviors {
		if strings.EqualFold(c.ID, id) {
			return c
		}
	}
	return nil
}

// MoveBehavior moves the behavior at one place in the list to another.
func (p *Project) MoveBehavior(from, to int) {
	c := p.Behaviors[from]
	p.Behaviors = slices.Insert(slices.Delete(p.Behaviors, from, from+1), to, c)
}

// SetSpecies replaces the tree species. from gives each one's place in the old list, whose
// values it takes, or is param.NewSpecies.
func (p *Project) SetSpecies(names []string, from []int) {
	p.Species = names
	for _, c := range p.components() {
		p.Block(c).Respecies(from)
		if c.Kind.Targets == nil {
			continue
		}
		old := c.Apply
		c.Apply = pop.Everywhere(len(names), c.Kind.Targets.Default)
		for i, was := range from {
			if was != param.NewSpecies {
				c.Apply[i] = old[was]
			}
		}
	}
}

// Mend carries out the fix that a problem offers.
func (p *Project) Mend(fix param.Move) {
	from, to := slices.Index(p.Behaviors, p.Behavior(fix.Behavior)), slices.Index(p.Behaviors, p.Behavior(fix.Above))
	if from > to && to >= 0 {
		p.MoveBehavior(from, to)
	}
}

// RenameBehavior gives a behavior another id, and takes its notes along.
func (p *Project) RenameBehavior(c *Component, id string) error {
	if other := p.Behavior(id); other != nil && other != c {
		return fmt.Errorf("another behavior has the id %q", id)
	}
	if err := CheckID(id); err != nil {
		return err
	}
	before := c.Path()
	c.ID = id
	for key, note := range maps.Clone(p.Notes) {
		if rest, ok := param.CutKey(key, before); ok {
			delete(p.Notes, key)
			p.SetNote(param.Join(c.Path(), rest), note)
		}
	}
	return nil
}

// RemoveBehavior removes a behavior with its notes.
func (p *Project) RemoveBehavior(gone *Component) {
	p.Behaviors = slices.DeleteFunc(p.Behaviors, func(c *Component) bool { return c == gone })
	maps.DeleteFunc(p.Notes, func(key, _ string) bool { _, under := param.CutKey(key, gone.Path()); return under })
}

// SetNote sets the remark on a parameter, or with empty text removes it.
func (p *Project) SetNote(key, note string) {
	if p.Notes == nil {
		p.Notes = map[string]string{}
	}
	if p.Notes[key] = note; note == "" {
		delete(p.Notes, key)
	}
}
