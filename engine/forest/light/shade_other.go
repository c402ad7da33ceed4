//go:build !amd64

package light

func (c *camera) look() bool { return c.lookPortable() }

func (c *camera) shade() { c.shadePortable() }
