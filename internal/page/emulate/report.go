package emulate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Report is what a tab pretends, and what its page makes of that.
type Report struct {
	Emulated []string `json:"emulated"`
	// Page is absent when the page could not be asked, and Unread then says why.
	Page   *wire.Perceived `json:"page,omitzero"`
	Unread string          `json:"unread,omitzero"`
	// Differences are where the page disagrees.
	Differences []string `json:"differences,omitzero"`
}

// ReadBack asks the page what it finds.
func ReadBack(ctx context.Context, tab *browser.Tab) Report {
	options := Of(tab)
	report := Report{Emulated: options.list()}
	// A new size reaches the page with its next frame.
	_, err := wire.Look.In(ctx, tab, wire.MainFrame, wire.None{})
	var page wire.Perceived
	if err == nil {
		page, err = wire.Surroundings.In(ctx, tab, wire.MainFrame, wire.None{})
	}
	if err != nil {
		report.Unread = fault.From(err).Message
		return report
	}
	report.Page, report.Differences = &page, options.differences(page)
	return report
}

// Text gives the options, the page's own measure, and any disagreement.
func (r Report) Text() string {
	lines := []string{"Nothing is emulated."}
	if len(r.Emulated) > 0 {
		lines[0] = "Emulating: " + strings.Join(r.Emulated, "; ") + "."
	}
	if r.Page == nil {
		return reply.Lines(lines[0], "It was not read back: "+r.Unread)
	}
	lines = append(lines, fmt.Sprintf("The page's media queries say %d×%d at %.4gx.", r.Page.Width, r.Page.Height, r.Page.Scale))
	return reply.Lines(append(lines, r.Differences...)...)
}

// list names headers without their values, which are often secrets.
func (o Options) list() (items []string) {
	add := func(is bool, name string, value any) {
		if is {
			items = append(items, fmt.Sprint(name, " ", value))
		}
	}
	add(o.Device != Device{}, "device", o.Device.Name)
	add(o.Viewport != Viewport{}, "viewport", o.Viewport)
	add(o.UserAgent != "", "userAgent", reply.Quote(o.UserAgent, 200))
	add(len(o.Headers) > 0, "headers", strings.Join(slices.Sorted(maps.Keys(o.Headers)), ", "))
	if place := o.Geolocation; place != nil {
		add(true, "geolocation", fmt.Sprint(place.Latitude, ",", place.Longitude))
	}
	for _, option := range [][2]string{
		{"locale", o.Locale}, {"timezone", o.Timezone}, {"colorScheme", o.ColorScheme}, {"reducedMotion", o.ReducedMotion},
		{"forcedColors", o.ForcedColors}, {"contrast", o.Contrast}, {"media", o.Media}, {"network", o.Network},
	} {
		add(option[1] != "", option[0], option[1])
	}
	add(o.CPU > 1, "cpu", fmt.Sprintf("%v times slower", o.CPU))
	return items
}

func (o Options) differences(page wire.Perceived) (found []string) {
	differs := func(is bool, what string, has any) {
		if is {
			found = append(found, fmt.Sprintf("But the page has %s %v.", what, has))
		}
	}
	if v := o.Size(); o.IsMobile() && page.Width > v.Width {
		found = append(found, fmt.Sprintf(`It is laid out wider than the screen's %d, as on a real phone, `+
			`because it has no <meta name="viewport" content="width=device-width">.`, v.Width))
	} else {
		differs(v != Viewport{} && page.Width != v.Width, "the width", page.Width)
	}
	differs(o.IsMobile() && !page.Touch, "touch", "off")
	differs(o.UserAgent != "" && page.UserAgent != o.UserAgent, "the user agent", reply.Quote(page.UserAgent, 200))
	differs(o.Locale != "" && page.Locale != o.Locale, "the locale", reply.Quote(page.Locale, 40))
	differs(o.Timezone != "" && !strings.EqualFold(page.Timezone, o.Timezone), "the timezone",
		reply.Quote(page.Timezone, 40)+", which may be another name for it")
	differs(o.Media == "print" && !page.Print, "the media", "screen")
	differs(o.Network == "offline" && page.Online, "navigator.onLine", true)
	features := o.features()
	for _, name := range slices.Sorted(maps.Keys(features)) {
		differs(features[name] != "" && page.Features[name] != features[name], name+":", page.Features[name])
	}
	return found
}

func (o Options) String() string { return strings.Join(o.list(), ", ") }
