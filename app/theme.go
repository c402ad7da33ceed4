package app

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// almaTheme is Fyne's light theme, in green and a little denser. Maps and charts are drawn on white.
type almaTheme struct{}

var colors = map[fyne.ThemeColorName]color.NRGBA{
	theme.ColorNamePrimary:          {0x1b, 0x7a, 0x4b, 0xff},
	theme.ColorNameHyperlink:        {0x1b, 0x7a, 0x4b, 0xff},
	theme.ColorNameSuccess:          {0x1b, 0x7a, 0x4b, 0xff},
	theme.ColorNameFocus:            {0x1b, 0x7a, 0x4b, 0x2a},
	theme.ColorNameSelection:        {0x1b, 0x7a, 0x4b, 0x30},
	theme.ColorNameError:            {0xc0, 0x2b, 0x2b, 0xff},
	theme.ColorNameForeground:       {0x27, 0x30, 0x2b, 0xff},
	theme.ColorNamePlaceHolder:      {0x66, 0x70, 0x6a, 0xff},
	theme.ColorNameDisabled:         {0xa8, 0xb0, 0xab, 0xff},
	theme.ColorNameButton:           {0xee, 0xf1, 0xee, 0xff},
	theme.ColorNameInputBackground:  {0xf6, 0xf8, 0xf6, 0xff},
	theme.ColorNameInputBorder:      {0xd3, 0xd9, 0xd4, 0xff},
	theme.ColorNameHeaderBackground: {0xf3, 0xf5, 0xf3, 0xff},
	theme.ColorNameSeparator:        {0xe4, 0xe7, 0xe4, 0xff},
	theme.ColorNameShadow:           {0x10, 0x20, 0x18, 0x1c},
	theme.ColorNameScrollBar:        {0x27, 0x30, 0x2b, 0x60},
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:           13,
	theme.SizeNameCaptionText:    12,
	theme.SizeNameSubHeadingText: 16,
	theme.SizeNameHeadingText:    28,
	theme.SizeNameInnerPadding:   6,
	theme.SizeNamePadding:        3,
	theme.SizeNameInlineIcon:     18,
}

func (almaTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	if c, ok := colors[name]; ok {
		return c
	}
	return theme.DefaultTheme().Color(name, theme.VariantLight)
}

func (almaTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return theme.DefaultTheme().Size(name)
}

func (almaTheme) Font(style fyne.TextStyle) fyne.Resource { return theme.DefaultTheme().Font(style) }

func (almaTheme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }
