package imaging

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"strconv"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/reply"
)

// The bounds of one inline picture, and how many of them one tall picture may become.
const (
	MaxWidth  = 1536
	MaxHeight = 2000
	MaxSlices = 6
)

const (
	// maxBytes leaves room for the text in a reply of 1 MB, once it is in base64.
	maxBytes = 720_000
	minBytes = 4_000
	// minPart holds the smallest JPEG. Parts that come to more than the whole are rationed.
	minPart = 1_500
	// A client that counts an image's base64 as text gets about three characters to a token.
	bytesPerToken = 2.25
	textTokens    = 2_000
	// A PNG this small is not worth the time that a second encoding takes.
	smallPNG   = 200_000
	lowQuality = 55
	// readable is how far slices shrink before the last ones are dropped instead.
	readable = 0.75
)

// Budget is how many bytes of pictures one reply may carry.
type Budget struct {
	Bytes int
	// Name is the limit as the agent can find it again.
	Name string
}

// ReplyBudget is 1 MB, or less if the client's MAX_MCP_OUTPUT_TOKENS allows less.
func ReplyBudget() Budget {
	tokens, _ := strconv.Atoi(os.Getenv("MAX_MCP_OUTPUT_TOKENS"))
	if bytes := float64(tokens-textTokens) * bytesPerToken; tokens > 0 && bytes < maxBytes {
		return Budget{max(minBytes, int(bytes)), fmt.Sprintf("MAX_MCP_OUTPUT_TOKENS=%d", tokens)}
	}
	return Budget{maxBytes, "1 MB a reply"}
}

// Split returns one of so many equal parts.
func (b Budget) Split(parts int) Budget { return Budget{max(b.Bytes/parts, minPart), b.Name} }

// Inline is a picture made fit for a reply.
type Inline struct {
	// Slices run from the top down, and all but the last are SliceHeight tall.
	Slices      []reply.Image
	SliceHeight int
	// Size is that of the slices together, and Factor is how far they were shrunk.
	Size   image.Point
	Factor float64
	// Cut is one line on what was given up, if anything was.
	Cut string
}

// step is one rung of the order in which a picture is degraded.
type step struct {
	factor float64
	// frugal takes the smallest encoding, and poor lowers its quality too.
	frugal, poor bool
}

// next skips the steps that would change nothing in the format asked for.
func (s step) next(as Encoding) step {
	switch {
	case !s.frugal && as.Format == "":
		return step{s.factor, true, false}
	case !s.poor && as.Format != PNG:
		return step{s.factor, true, true}
	}
	return step{s.factor * readable, true, true}
}

// Fit slices a tall picture and encodes it within the budget. Without a format it takes the cheapest faithful one.
// It gives up, in this order: lossless encoding, quality, a quarter of the size, the last slices, and more size.
func (b Budget) Fit(picture *Image, as Encoding) (Inline, error) {
	size := picture.Size()
	widest := min(1, MaxWidth/float64(size.X))
	suits := picture.format == cmp.Or(as.Format, PNG) && (as.Format != "" || len(picture.data) <= smallPNG)
	if suits && widest == 1 && size.Y <= MaxHeight && len(picture.data) <= b.Bytes {
		return Inline{Slices: []reply.Image{inline(picture.format, picture.data)}, SliceHeight: size.Y, Size: size, Factor: 1}, nil
	}
	pixels, err := picture.Pixels()
	if err != nil {
		return Inline{}, err
	}
	how := step{factor: widest}
	for {
		small := Shrink(pixels, how.factor)
		fitted, isWhole, err := b.slice(small, as, how)
		if err != nil || isWhole || how.factor < widest && len(fitted.Slices) > 0 {
			fitted.Cut = b.describe(fitted, small.Rect.Dy(), how)
			return fitted, err
		}
		how = how.next(as)
	}
}

// slice drops the last slices that the budget has no room for. isWhole is false only then.
func (b Budget) slice(pixels *image.RGBA, as Encoding, how step) (fitted Inline, isWhole bool, err error) {
	size := pixels.Rect.Size()
	count := (size.Y + MaxHeight - 1) / MaxHeight
	fitted = Inline{SliceHeight: (size.Y + count - 1) / count, Size: image.Pt(size.X, 0), Factor: how.factor}
	if count > MaxSlices {
		count, fitted.SliceHeight = MaxSlices, MaxHeight
	}
	slices, errs := make([]reply.Image, count), make([]error, count)
	var encoding fault.Group
	for i := range count {
		area := image.Rect(0, i*fitted.SliceHeight, size.X, (i+1)*fitted.SliceHeight).Add(pixels.Rect.Min)
		encoding.Go(func() { slices[i], errs[i] = how.encode(Of(pixels.SubImage(area).(*image.RGBA)), as) })
	}
	encoding.Wait()
	for weight(slices) > b.Bytes {
		slices = slices[:len(slices)-1]
	}
	fitted.Slices, fitted.Size.Y = slices, min(size.Y, len(slices)*fitted.SliceHeight)
	return fitted, len(slices) == count, cmp.Or(errs...)
}

// encode keeps text and flat colour lossless, and takes JPEG for what it more than halves, such as a photograph.
func (s step) encode(picture *Image, as Encoding) (reply.Image, error) {
	if s.poor {
		as.Quality = min(lowQuality, cmp.Or(as.Quality, DefaultQuality))
	}
	format := cmp.Or(as.Format, PNG)
	data, err := picture.Encode(Encoding{format, as.Quality})
	if err != nil || as.Format != "" || !s.frugal && len(data) <= smallPNG {
		return inline(format, data), err
	}
	lossy, err := picture.Encode(Encoding{JPEG, as.Quality})
	if 2*len(lossy) < len(data) || s.frugal && len(lossy) < len(data) {
		return inline(JPEG, lossy), err
	}
	return inline(PNG, data), err
}

func (b Budget) describe(fitted Inline, height int, how step) string {
	var cuts []string
	if how.factor < 1 {
		cuts = append(cuts, fmt.Sprintf("shrunk to %.0f%%", 100*how.factor))
	}
	for _, slice := range fitted.Slices {
		if how.frugal && slice.MIME != "image/"+PNG {
			cuts = append(cuts, "compressed harder")
			break
		}
	}
	if fitted.Size.Y < height {
		cuts = append(cuts, fmt.Sprintf("only the top %d%% is shown", 100*fitted.Size.Y/height))
	}
	if cuts == nil {
		return ""
	}
	limit := fmt.Sprintf("%d slices of %d×%d", MaxSlices, MaxWidth, MaxHeight)
	if how.frugal {
		limit = b.Name
	}
	return fmt.Sprintf("Image budget (%s): %s. filePath saves it whole.", limit, strings.Join(cuts, ", "))
}

// Ration keeps the images of a whole reply within the budget. Each has been through Fit, and its reply has given its
// scale, so none is shrunk: those over an equal share are compressed harder, and then the last ones are dropped.
func (b Budget) Ration(images []reply.Image) (kept []reply.Image, cut string) {
	if weight(images) <= b.Bytes {
		return images, ""
	}
	left, compressed := b.Bytes, 0
	for i, one := range images {
		smaller := one
		if len(one.Data) > left/(len(images)-i) {
			smaller = compress(one)
		}
		if left -= len(smaller.Data); left < 0 {
			break
		}
		if len(smaller.Data) < len(one.Data) {
			compressed++
		}
		kept = append(kept, smaller)
	}
	var cuts []string
	if compressed > 0 {
		cuts = append(cuts, reply.Count(compressed, "image")+" compressed harder")
	}
	if len(kept) < len(images) {
		cuts = append(cuts, fmt.Sprintf("only the first %d of %d are shown", len(kept), len(images)))
	}
	return kept, fmt.Sprintf("Image budget (%s): %s. Ask for fewer in one call, or use filePath.", b.Name, strings.Join(cuts, ", "))
}

// compress returns the image itself if it cannot make a smaller one.
func compress(one reply.Image) reply.Image {
	picture, err := Read(strings.TrimPrefix(one.MIME, "image/"), one.Data)
	if err != nil {
		return one
	}
	pixels, err := picture.Pixels()
	if err != nil {
		return one
	}
	if smaller, err := (step{frugal: true, poor: true}).encode(Of(pixels), Encoding{}); err == nil && len(smaller.Data) < len(one.Data) {
		return smaller
	}
	return one
}

func weight(images []reply.Image) (bytes int) {
	for _, one := range images {
		bytes += len(one.Data)
	}
	return bytes
}

func inline(format string, data []byte) reply.Image {
	return reply.Image{MIME: "image/" + format, Data: data}
}
