package trace

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"offstage/internal/lenient"

	"github.com/go-json-experiment/json/jsontext"
)

// The limits hold once a trace is unpacked. A minute's trace of a busy page has about 200 MB, and a large event 2 MB.
const (
	maxTraceBytes = 2 << 30
	maxValueBytes = 32 << 20
)

var (
	errNoEvents = errors.New("it holds no trace events")
	// errCutShort follows the events that were whole.
	errCutShort = errors.New("it ends in the middle")
)

// scan passes each event of a trace to visit, and holds one at a time. A trace is an array of events, or an object with
// that array as traceEvents; it may be gzipped, and in UTF-8 or UTF-16.
// https://docs.google.com/document/d/1CvAClvFfyA5R-PhYUmn5OOQtYMH4h6I0nSsKchNAySU
func scan(r io.Reader, visit func(event jsontext.Value) error) (err error) {
	text, err := decompress(r)
	if err != nil {
		return err
	}
	limited := &limits{text: lenient.Text(text)}
	decoder := jsontext.NewDecoder(limited, lenient.Syntax)
	limited.decoder = decoder
	defer func() { err = cmp.Or(limited.refusal, err) }()
	if err := seekEvents(decoder); err != nil {
		return err
	}
	for decoder.PeekKind() != ']' {
		event, err := decoder.ReadValue()
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return errCutShort
		}
		if err == nil {
			err = visit(event)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// limits keeps a decoder from holding too much at once, or reading for ever.
type limits struct {
	text    io.Reader
	decoder *jsontext.Decoder
	read    int64
	refusal error
}

func (l *limits) Read(into []byte) (int, error) {
	if l.read > maxTraceBytes {
		l.refusal = fmt.Errorf("it unpacks to over %d GiB, which is the limit", maxTraceBytes>>30)
	} else if l.read-l.decoder.InputOffset() > maxValueBytes {
		l.refusal = fmt.Errorf("one of its events is over %d MiB, which is the limit", maxValueBytes>>20)
	}
	if l.refusal != nil {
		return 0, l.refusal
	}
	n, err := l.text.Read(into[:min(len(into), 1<<20)])
	l.read += int64(n)
	return n, err
}

func decompress(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	if magic, _ := buffered.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		return gzip.NewReader(buffered)
	}
	return buffered, nil
}

// seekEvents leaves the decoder inside the array of events.
func seekEvents(decoder *jsontext.Decoder) error {
	first, err := decoder.ReadToken()
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("it is empty")
	case err != nil:
		return notJSON(err)
	case first.Kind() == '[':
		return nil
	}
	for isObject := first.Kind() == '{'; isObject && decoder.PeekKind() != '}'; {
		name, err := decoder.ReadToken()
		if err != nil {
			return notJSON(err)
		}
		if name.String() == "traceEvents" && decoder.PeekKind() == '[' {
			_, err := decoder.ReadToken()
			return err
		}
		if err := decoder.SkipValue(); err != nil {
			return notJSON(err)
		}
	}
	return errNoEvents
}

// notJSON leaves out what the decoder would quote, since the file may be anything at all.
func notJSON(err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("it is not JSON from byte %d on", syntax.ByteOffset)
	}
	return err
}
