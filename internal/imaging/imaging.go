// Package imaging encodes and scales pictures, and keeps them within the budget of a reply.
//
// It is in the base layer, and may import only other base packages.
package imaging

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"offstage/internal/fault"
)

// The formats.
const (
	PNG  = "png"
	JPEG = "jpeg"
	WebP = "webp"
)

const (
	// DefaultQuality is for JPEG and WebP.
	DefaultQuality = 80
	// MaxPixels bounds whatever is decoded or stitched.
	MaxPixels = 120_000_000
)

type codec struct {
	// maxSide is the most pixels that the format allows across or down.
	maxSide int
	header  func(io.Reader) (image.Config, error)
	decode  func(io.Reader) (image.Image, error)
	encode  func(out io.Writer, pixels *image.RGBA, quality int) error
}

var codecs = map[string]codec{
	PNG:  {MaxPixels, png.DecodeConfig, png.Decode, encodePNG},
	JPEG: {65_535, jpeg.DecodeConfig, jpeg.Decode, encodeJPEG},
	WebP: webpCodec,
}

// FormatOf returns the format that a path's extension names, or "".
func FormatOf(path string) string {
	return map[string]string{".png": PNG, ".jpg": JPEG, ".jpeg": JPEG, ".webp": WebP}[strings.ToLower(filepath.Ext(path))]
}

// Encoding is a format, with a quality if it is a lossy one. A quality of 0 is the default.
type Encoding struct {
	Format  string
	Quality int
}

// Holds refuses a size that the format cannot store.
func (e Encoding) Holds(size image.Point) error {
	if c, ok := codecs[e.Format]; ok && max(size.X, size.Y) > c.maxSide {
		return fault.New(fault.LimitExceeded, "the picture is %d×%d, and %s holds at most %d pixels a side. Use png.", size.X,
			size.Y, e.Format, c.maxSide)
	}
	return nil
}

// Image is a picture that is decoded only if its pixels are needed, so that Chrome's own encoding can pass through.
type Image struct {
	size   image.Point
	format string
	data   []byte
	pixels *image.RGBA
}

// Read checks an encoded picture's header.
func Read(format string, data []byte) (*Image, error) {
	c, ok := codecs[format]
	if !ok {
		return nil, image.ErrFormat
	}
	header, err := c.header(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, err
	case int64(header.Width)*int64(header.Height) > MaxPixels:
		return nil, fault.New(fault.LimitExceeded, "the picture is %d×%d, over the limit of %d megapixels. Use a smaller one.",
			header.Width, header.Height, MaxPixels/1_000_000)
	}
	return &Image{size: image.Pt(header.Width, header.Height), format: format, data: data}, nil
}

// Of wraps pixels.
func Of(pixels *image.RGBA) *Image { return &Image{size: pixels.Rect.Size(), pixels: pixels} }

// Size is in pixels.
func (i *Image) Size() image.Point { return i.size }

// Pixels decodes afresh at each call, so that many screenfuls can wait to be stitched without filling the memory.
func (i *Image) Pixels() (*image.RGBA, error) {
	if i.pixels != nil {
		return i.pixels, nil
	}
	decoded, err := codecs[i.format].decode(bytes.NewReader(i.data))
	if pixels, ok := decoded.(*image.RGBA); ok || err != nil {
		return pixels, err
	}
	return copyOf(decoded), nil
}

// Decoded returns the picture with its pixels, or what is wrong with them.
func (i *Image) Decoded() (*Image, error) {
	pixels, err := i.Pixels()
	return &Image{size: i.size, format: i.format, data: i.data, pixels: pixels}, err
}

// Encode returns a picture that already has the format as it is.
func (i *Image) Encode(as Encoding) ([]byte, error) {
	if i.format == as.Format {
		return i.data, nil
	}
	if err := as.Holds(i.size); err != nil {
		return nil, err
	}
	pixels, err := i.Pixels()
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = codecs[as.Format].encode(&out, pixels, cmp.Or(as.Quality, DefaultQuality))
	return out.Bytes(), err
}

func copyOf(from image.Image) *image.RGBA {
	pixels := image.NewRGBA(image.Rectangle{Max: from.Bounds().Size()})
	draw.Draw(pixels, pixels.Rect, from, from.Bounds().Min, draw.Src)
	return pixels
}

func encodeJPEG(out io.Writer, pixels *image.RGBA, quality int) error {
	return jpeg.Encode(out, pixels, &jpeg.Options{Quality: quality})
}

func encodePNG(out io.Writer, pixels *image.RGBA, _ int) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if flat := paletted(pixels); flat != nil {
		return encoder.Encode(out, flat)
	}
	return encoder.Encode(out, pixels)
}

// paletted returns the same pixels in a byte each, or nil if they have too many colours for that.
//
//go:norace
func paletted(pixels *image.RGBA) *image.Paletted {
	flat := image.NewPaletted(pixels.Rect, nil)
	indexes := map[color.RGBA]uint8{}
	var last color.RGBA
	var index uint8
	for y := range pixels.Rect.Dy() {
		row := pixels.Pix[y*pixels.Stride:]
		for x := range pixels.Rect.Dx() {
			if colour := (color.RGBA{row[4*x], row[4*x+1], row[4*x+2], row[4*x+3]}); colour != last || x == 0 {
				var isKnown bool
				if index, isKnown = indexes[colour]; !isKnown {
					if len(flat.Palette) == 256 {
						return nil
					}
					index = uint8(len(flat.Palette))
					indexes[colour], flat.Palette = index, append(flat.Palette, colour)
				}
				last = colour
			}
			flat.Pix[y*flat.Stride+x] = index
		}
	}
	return flat
}
