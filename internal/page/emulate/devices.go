package emulate

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/reply"
)

// The bounds of a viewport's sides, and of its device pixels to a CSS pixel.
const (
	minSide, maxSide = 100, 8000
	maxScale         = 4
	maxPixels        = 40_000_000
)

// Viewport is a size in CSS pixels. A Scale of 0 leaves the device's, or the screen's.
type Viewport struct {
	Width, Height int
	Scale         float64
}

func (v Viewport) String() string { return fmt.Sprintf("%d×%d", v.Width, v.Height) }

// Device is a screen and the browser that goes with it.
type Device struct {
	Name string
	Viewport
	system system
}

type system int

const (
	desktop system = iota
	iPhone
	iPad
	androidPhone
	androidTablet
)

// devices gives whole screens, as Chrome's device toolbar does, without a browser's own bars.
var devices = []Device{
	{"iPhone SE", Viewport{375, 667, 2}, iPhone},
	{"iPhone 13", Viewport{390, 844, 3}, iPhone},
	{"iPhone 14", Viewport{390, 844, 3}, iPhone},
	{"iPhone 15", Viewport{393, 852, 3}, iPhone},
	{"iPhone 15 Pro", Viewport{393, 852, 3}, iPhone},
	{"iPhone 15 Pro Max", Viewport{430, 932, 3}, iPhone},
	{"iPhone 16", Viewport{393, 852, 3}, iPhone},
	{"iPhone 16 Pro", Viewport{402, 874, 3}, iPhone},
	{"iPhone 16 Pro Max", Viewport{440, 956, 3}, iPhone},
	{"iPhone 17", Viewport{402, 874, 3}, iPhone},
	{"Pixel 7", Viewport{412, 915, 2.625}, androidPhone},
	{"Pixel 8", Viewport{412, 915, 2.625}, androidPhone},
	{"Galaxy S24", Viewport{360, 780, 3}, androidPhone},
	{"iPad Mini", Viewport{768, 1024, 2}, iPad},
	{"iPad Air", Viewport{820, 1180, 2}, iPad},
	{"iPad Pro", Viewport{1024, 1366, 2}, iPad},
	{"Galaxy Tab S4", Viewport{712, 1138, 2.25}, androidTablet},
	{"mobile", Viewport{390, 844, 3}, iPhone},
	{"tablet", Viewport{768, 1024, 2}, iPad},
	{"laptop", Viewport{1366, 768, 1}, desktop},
	{"desktop", Viewport{1920, 1080, 1}, desktop},
}

var (
	sizePattern = regexp.MustCompile(`^(\d{1,6})\s*[x×,]\s*(\d{1,6})(?:\s*[@x]\s*(\d+(?:\.\d+)?)x?)?$`)
	separators  = strings.NewReplacer(" ", "", "-", "", "_", "")
)

// FindDevice takes a name in any case and spacing, with "landscape" after it to turn the device.
func FindDevice(name string) (Device, error) {
	sought, isTurned := strings.CutSuffix(plain(name), "landscape")
	names := make([]string, len(devices))
	for i, device := range devices {
		if names[i] = device.Name; plain(device.Name) != sought {
			continue
		}
		if isTurned && device.Height > device.Width {
			device.Name, device.Width, device.Height = device.Name+" landscape", device.Height, device.Width
		}
		return device, nil
	}
	return Device{}, fault.New(fault.BadArgs, `there is no device %s. The devices are: %s. `+
		`Add "landscape" to turn one, or give a viewport such as 390x844.`, reply.Quote(name, 80), strings.Join(names, ", "))
}

// ParseViewport reads "390x844", "390x844@2" or a device's name, of which it takes the size alone.
func ParseViewport(text string) (Viewport, error) {
	match := sizePattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if match == nil {
		device, err := FindDevice(text)
		if err != nil {
			err = fault.New(fault.BadArgs, "viewport is %s. "+
				"It must be a size such as 390x844 or 390x844@2, or mobile, tablet, laptop, "+
				"desktop or another of browser_emulate's devices.", reply.Quote(text, 80))
		}
		return Viewport{Width: device.Width, Height: device.Height}, err
	}
	var v Viewport
	v.Width, _ = strconv.Atoi(match[1])
	v.Height, _ = strconv.Atoi(match[2])
	v.Scale, _ = strconv.ParseFloat(match[3], 64)
	switch {
	case min(v.Width, v.Height) < minSide || max(v.Width, v.Height) > maxSide:
		return v, fault.New(fault.BadArgs, "viewport is %s. Each side must be from %d to %d.", v, minSide, maxSide)
	case match[3] != "" && (v.Scale < 1 || v.Scale > maxScale):
		return v, fault.New(fault.BadArgs, "viewport has the scale %v. It must be from 1 to %d.", v.Scale, maxScale)
	case float64(v.Width*v.Height)*max(1, v.Scale*v.Scale) > maxPixels:
		return v, fault.New(fault.BadArgs, "viewport is %s, which is over %d megapixels. "+
			"Ask for a smaller one, and use fullPage for a long page.", reply.Quote(text, 80), maxPixels/1_000_000)
	}
	return v, nil
}

func plain(name string) string { return separators.Replace(strings.ToLower(name)) }

// UserAgent is the device's, for use outside a browser of ours. It claims the oldest Chrome that we support.
func (d Device) UserAgent() string { return d.system.userAgent("137") }

// userAgent is "" for a desktop, which keeps the browser's own. Chrome on Android gives the same model and version
// for every device. https://www.chromium.org/updates/ua-reduction/
func (s system) userAgent(chrome string) string {
	const safari = " like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1"
	android := "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + chrome + ".0.0.0 "
	return map[system]string{
		iPhone:        "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5" + safari,
		iPad:          "Mozilla/5.0 (iPad; CPU OS 18_5" + safari,
		androidPhone:  android + "Mobile Safari/537.36",
		androidTablet: android + "Safari/537.36",
	}[s]
}

func (s system) platform() string {
	return map[system]string{iPhone: "iPhone", iPad: "iPad", androidPhone: "Linux armv81", androidTablet: "Linux armv81"}[s]
}
