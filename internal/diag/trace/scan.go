package trace

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"offstage/internal/lenient"

	"github.com/go-json-experiment/json/jsontext"
)

var (
	errNoEvents = errors.New("it holds no trace events")
	// errCutShort follows the events that were whole.
	errCutShort = errors.New("it ends in the middle")
)

// scan passes each event of a trace to visit, and holds one at a time. A trace is an array of events, or an object with
// that array as traceEvents; it may be gzipped, and in UTF-8 or UTF-16.
// https://docs.google.com/document/d/1CvAClvFfyA5R-PhYUmn5OOQtYMH4h6I0nSsKchNAySU
func scan(r io.Reader, visit func(event jsontext.Value) error) error {
	text, err := decompress(r)
	if err != nil {
		return err
	}
	decoder := jsontext.NewDecoder(lenient.Text(text), lenient.Syntax)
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
