package compare

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/image/riff"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/imaging"
	"offstage/internal/page/scratch"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/visual/screenshot"
	"offstage/internal/wire"
)

const (
	maxFileBytes = 200 << 20
	// maxFilePixels is a page 39,000 px long at 1280 px. Comparing takes about 20 bytes for each.
	maxFilePixels = 50_000_000
)

// Side is one of the two pictures.
type Side struct {
	// Name is an address or a path.
	Name   string `json:"name"`
	Width  int    `json:"width,omitzero"`
	Height int    `json:"height,omitzero"`
	// Viewport is set for a page, in CSS pixels.
	Viewport string `json:"viewport,omitzero"`

	picture *imaging.Image
	// scale is 0 for a file, which does not tell it.
	scale   float64
	isLossy bool
	// covered holds the boxes that each mask matched, by its text.
	covered map[string][]wire.Rect
	caveats []string
	// astray is why this may not be the page that was meant.
	astray string
}

// Framing is the part of a page to compare.
type Framing struct {
	Target   *target.Element
	FullPage bool
	Masks    []Mask
}

// Mask is what a target matches in the top frame, or else an area of the picture in CSS pixels.
type Mask struct {
	Text   string
	Target target.Target
	Area   *wire.Rect
}

// Capture takes a side from a tab, and leaves the tab as it was.
func Capture(ctx context.Context, tab *browser.Tab, framing Framing) (*Side, error) {
	element := framing.Target
	shot, err := screenshot.Take(ctx, tab, screenshot.Request{Target: element, FullPage: framing.FullPage, Device: true})
	if err != nil {
		return nil, err
	}
	view, err := wire.Glance.In(ctx, tab, wire.MainFrame, false)
	side := &Side{
		Name: reply.URL(tab.Info().URL), Width: shot.Size().X, Height: shot.Size().Y,
		Viewport: fmt.Sprintf("%vx%v", view.Viewport.Width, view.Viewport.Height),
		picture:  shot.Image, scale: shot.Scale, caveats: shot.Caveats, covered: map[string][]wire.Rect{}, astray: scratch.WrongPage(tab),
	}
	frame, subject := wire.MainFrame, wire.Covering{Content: framing.FullPage}
	if element != nil {
		frame, subject.Ref = element.Frame, element.Ref
	}
	for _, mask := range framing.Masks {
		if subject.Selector = mask.Target.Selector; mask.Area == nil && err == nil {
			side.covered[mask.Text], err = wire.Cover.In(ctx, tab, frame, subject)
		}
	}
	return side, err
}

// Load takes a side from a PNG, JPEG or WebP file, whatever its name says that it is.
func Load(gate *files.Gate, path string) (*Side, error) {
	file, err := gate.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := files.ReadAll(file, maxFileBytes)
	if err != nil {
		return nil, fault.New(fault.BadArgs, "%q cannot be read: %v.", path, err)
	}
	format := strings.TrimPrefix(http.DetectContentType(data), "image/")
	if imaging.FormatOf("."+format) == "" {
		return nil, fault.New(fault.BadArgs, "%q is not a PNG, JPEG or WebP picture.", path)
	}
	picture, err := imaging.Read(format, data)
	if err == nil {
		if size := picture.Size(); size.X*size.Y > maxFilePixels {
			return nil, fault.New(fault.LimitExceeded, "%q is %d×%d, over the limit of %d megapixels for a comparison. Compare a part of the page.",
				path, size.X, size.Y, maxFilePixels/1_000_000)
		}
		picture, err = picture.Decoded()
	}
	if err != nil {
		return nil, fault.New(fault.BadArgs, "%q cannot be read as %s: %s", path, format, fault.From(err).Message)
	}
	return &Side{Name: path, Width: picture.Size().X, Height: picture.Size().Y, picture: picture, isLossy: isLossy(format, data)}, nil
}

// isLossy knows a lossless WebP by its chunk. https://developers.google.com/speed/webp/docs/riff_container
func isLossy(format string, data []byte) bool {
	if format != imaging.WebP {
		return format == imaging.JPEG
	}
	var chunk riff.FourCC
	_, chunks, err := riff.NewReader(bytes.NewReader(data))
	for err == nil && string(chunk[:]) != "VP8L" {
		chunk, _, _, err = chunks.Next()
	}
	return err != nil
}

// Baseline is a picture that has been saved to compare with later. Saving it is no check, so it has no verdict.
type Baseline struct {
	*Side
	Path string `json:"path"`
}

// SaveAs writes the side to a file, in place of any that is there.
func (s *Side) SaveAs(gate *files.Gate, path string) (saved Baseline, err error) {
	data, err := s.picture.Encode(imaging.Encoding{Format: imaging.FormatOf(path), Quality: 95})
	if err == nil {
		saved.Side = s
		saved.Path, err = gate.Write(path, files.Artifact, data, files.Replace)
	}
	return saved, err
}

// Text says that nothing was compared.
func (b Baseline) Text() string {
	return reply.Lines(append([]string{fmt.Sprintf("Saved %s as the baseline %s. Nothing was compared.", b.Side, b.Path)}, b.caveats...)...)
}

func (s *Side) String() string {
	text := fmt.Sprintf("%s (%d×%d", s.Name, s.Width, s.Height)
	if s.Viewport != "" {
		text += ", viewport " + s.Viewport
	}
	return text + ")"
}
