package screenshot

import (
	"fmt"

	"offstage/internal/files"
	"offstage/internal/imaging"
	"offstage/internal/reply"
)

// Photo is a Shot as a reply gives it: inline, or in a file.
type Photo struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Scale is pixels of the picture to a CSS pixel.
	Scale float64 `json:"scale"`
	// SliceHeight is set when the picture comes in several slices.
	SliceHeight int      `json:"sliceHeight,omitzero"`
	Marked      int      `json:"marked,omitzero"`
	Path        string   `json:"path,omitzero"`
	Caveats     []string `json:"caveats,omitzero"`

	slices []reply.Image
}

// Show fits the picture into a reply.
func (s *Shot) Show(as imaging.Encoding) (Photo, error) {
	return s.ShowWithin(imaging.ReplyBudget(), as)
}

// ShowWithin is Show for a reply with other pictures.
func (s *Shot) ShowWithin(budget imaging.Budget, as imaging.Encoding) (Photo, error) {
	fitted, err := budget.Fit(s.Image, as)
	photo := s.photo()
	photo.Width, photo.Height, photo.Scale, photo.slices = fitted.Size.X, fitted.Size.Y, s.Scale*fitted.Factor, fitted.Slices
	if len(fitted.Slices) > 1 {
		photo.SliceHeight = fitted.SliceHeight
	}
	if fitted.Cut != "" {
		photo.Caveats = append(photo.Caveats, fitted.Cut)
	}
	return photo, err
}

// Save writes the picture at its full size.
func (s *Shot) Save(as imaging.Encoding, gate *files.Gate, path string) (Photo, error) {
	photo := s.photo()
	data, err := s.Encode(as)
	if err == nil {
		photo.Path, err = gate.Write(path, files.Artifact, data)
	}
	return photo, err
}

func (s *Shot) photo() Photo {
	return Photo{Width: s.Size().X, Height: s.Size().Y, Scale: s.Scale, Marked: s.Marked, Caveats: s.Caveats}
}

// Text gives the size and scale, then whatever the picture lacks.
func (p Photo) Text() string {
	text := p.measure()
	if p.SliceHeight > 0 {
		text += fmt.Sprintf(" It comes in %d slices, %d tall, from the top down.", len(p.slices), p.SliceHeight)
	}
	if p.Marked > 0 {
		text += " " + reply.Count(p.Marked, "label") + "."
	}
	if p.Path != "" {
		text += " Saved to " + p.Path
	}
	return reply.Lines(append([]string{text}, p.Caveats...)...)
}

func (p Photo) measure() string {
	return fmt.Sprintf("%d×%d, at %.4g px to a CSS pixel.", p.Width, p.Height, p.Scale)
}

// Images are the slices.
func (p Photo) Images() []reply.Image { return p.slices }
