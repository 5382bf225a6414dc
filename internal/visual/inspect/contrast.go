package inspect

import (
	"fmt"
	"math"
	"slices"

	"offstage/internal/wire"
)

// Contrast is that of a text with what is behind it, as both are drawn.
type Contrast struct {
	Text       string  `json:"text,omitzero"`
	Background string  `json:"background,omitzero"`
	Ratio      float64 `json:"ratio,omitzero"`
	// Level is the highest of AA and AAA that it meets, if any.
	Level string `json:"level,omitzero"`
	Large bool   `json:"large,omitzero"`
	// Unknown says why it cannot be told.
	Unknown string `json:"unknown,omitzero"`
}

// contrastOf follows https://www.w3.org/TR/WCAG22/#contrast-minimum.
func contrastOf(text wire.Lettering, layers []wire.Layer) Contrast {
	background, unknown := composite(wire.Colour{}, layers)
	if unknown != "" {
		return Contrast{Unknown: unknown}
	}
	foreground, _ := composite(text.Colour, layers)
	light, dark := luminance(foreground), luminance(background)
	ratio := (max(light, dark) + 0.05) / (min(light, dark) + 0.05)
	// Rounding up would make 4.499 read as a pass.
	c := Contrast{Text: hex(foreground), Background: hex(background), Ratio: math.Floor(ratio*100+1e-9) / 100}
	c.Large = text.Size >= 24 || text.Size >= 18.66 && text.Weight >= 700
	switch aa, aaa := c.needs(); {
	case c.Ratio >= aaa:
		c.Level = "AAA"
	case c.Ratio >= aa:
		c.Level = "AA"
	}
	return c
}

func (c Contrast) needs() (aa, aaa float64) {
	if c.Large {
		return 3, 4.5
	}
	return 4.5, 7
}

func (c Contrast) String() string {
	if c.Unknown != "" {
		return "contrast cannot be told: " + c.Unknown
	}
	size := "normal"
	if c.Large {
		size = "large"
	}
	aa, aaa := c.needs()
	verdict := map[string]string{
		"":    fmt.Sprintf("fails AA (%s text needs %v)", size, aa),
		"AA":  fmt.Sprintf("passes AA, not AAA (%s text needs %v)", size, aaa),
		"AAA": "passes AAA",
	}[c.Level]
	return fmt.Sprintf("%s on %s, contrast %.2f, %s", c.Text, c.Background, c.Ratio, verdict)
}

// composite paints a colour over the layers. unknown is the first thing that shows through and is no plain colour.
func composite(top wire.Colour, layers []wire.Layer) (seen wire.Colour, unknown string) {
	cover := top.A
	for _, layer := range layers {
		switch {
		case layer.Effect != "":
			return seen, layer.Effect
		case layer.Picture != "" && cover < 1:
			return seen, layer.Picture
		}
		cover = (cover + layer.Colour.A*(1-cover)) * layer.Opacity
	}
	return paint(top, layers, wire.Colour{}), ""
}

// paint goes from the furthest layer to the nearest, in whole bytes, as Chrome does. A layer with an opacity is painted
// apart, together with all that is nearer.
func paint(top wire.Colour, layers []wire.Layer, canvas wire.Colour) wire.Colour {
	for i, layer := range slices.Backward(layers) {
		if layer.Opacity < 1 {
			group := paint(top, layers[:i], layer.Colour)
			group.A *= layer.Opacity
			return over(group, canvas)
		}
		canvas = over(layer.Colour, canvas)
	}
	return over(top, canvas)
}

// over is https://www.w3.org/TR/compositing-1/#simplealphacompositing.
func over(top, under wire.Colour) wire.Colour {
	through := under.A * (1 - top.A)
	alpha := top.A + through
	if alpha == 0 {
		return wire.Colour{}
	}
	mix := func(a, b float64) float64 { return math.Round((a*top.A + b*through) / alpha) }
	return wire.Colour{R: mix(top.R, under.R), G: mix(top.G, under.G), B: mix(top.B, under.B), A: alpha}
}

func luminance(c wire.Colour) float64 {
	linear := func(channel float64) float64 {
		if channel /= 255; channel <= 0.04045 {
			return channel / 12.92
		}
		return math.Pow((channel+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func hex(c wire.Colour) string {
	text := fmt.Sprintf("#%02x%02x%02x", int(c.R), int(c.G), int(c.B))
	if math.Round(255*c.A) < 255 {
		text += fmt.Sprintf("%02x", int(math.Round(255*c.A)))
	}
	return text
}
