package a11y

import (
	"regexp"
	"strconv"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/page/emulate"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

var (
	defaultVariants = []string{"mobile", "desktop", "dark", "forcedColors", "reducedMotion", "zoom200"}
	preferences     = map[string]emulate.Options{
		"dark": {ColorScheme: "dark"}, "light": {ColorScheme: "light"}, "forcedcolors": {ForcedColors: "active"},
		"reducedmotion": {ReducedMotion: "reduce"}, "morecontrast": {Contrast: "more"}, "print": {Media: "print"},
	}
	zoomPattern = regexp.MustCompile(`^zoom([1-3]\d\d|400)%?$`)
)

// Variant is a way to load a page.
type Variant struct {
	name      string
	emulation emulate.Options
	zoom      float64
}

// ParseVariants reads variants such as "dark" and "390x844+zoom200". The baseline is always run, and is not returned.
func ParseVariants(names []string) (variants []Variant, err error) {
	if names == nil {
		names = defaultVariants
	}
	for _, name := range names {
		if name == "baseline" {
			continue
		}
		v := Variant{name: name, zoom: 1}
		for part := range strings.SplitSeq(name, "+") {
			if !v.add(strings.TrimSpace(part)) {
				return nil, fault.New(fault.BadArgs, "variants has %s. "+
					"Each is a device, a size such as 390x844, dark, light, forcedColors, reducedMotion, moreContrast, "+
					"print or zoom100 to zoom400, or several joined by +.", reply.Quote(part, 60))
			}
		}
		variants = append(variants, v)
	}
	return variants, nil
}

func (v *Variant) add(part string) bool {
	plain := strings.ToLower(strings.ReplaceAll(part, "-", ""))
	more, ok := preferences[plain]
	if device, err := emulate.FindDevice(part); err == nil {
		more.Device, ok = device, true
	} else if viewport, err := emulate.ParseViewport(part); err == nil {
		more.Viewport, ok = viewport, true
	} else if match := zoomPattern.FindStringSubmatch(plain); match != nil {
		percent, _ := strconv.ParseFloat(match[1], 64)
		v.zoom, ok = percent/100, true
	}
	v.emulation = v.emulation.With(more)
	return ok
}

// on adds the variant to a page's own emulation. Zooming in leaves fewer CSS pixels in the same window.
func (v Variant) on(page emulate.Options, window wire.Rect) emulate.Options {
	options := page.With(v.emulation)
	if v.zoom == 1 {
		return options
	}
	if size := options.Size(); size.Width > 0 {
		window = wire.Rect{Width: float64(size.Width), Height: float64(size.Height)}
	}
	options.Viewport = emulate.Viewport{Width: int(window.Width / v.zoom), Height: int(window.Height / v.zoom), Scale: v.zoom}
	return options
}
