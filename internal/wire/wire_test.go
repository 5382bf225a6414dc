package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

type buffer struct{ bytes.Buffer }

func (*buffer) Close() error { return nil }

// Whatever the messages hold and however their parts interleave, each comes out whole, and no frame is too long.
func TestMessagesSurviveSplittingAndFraming(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", `"`, `\`, "é", "世", "🎭", "\x00", "<\u2028"})
	property := rapid.MakeFuzz(func(t *rapid.T) {
		var want [][]byte
		var pending [][]Frame
		for stream := range rapid.IntRange(1, 3).Draw(t, "messages") {
			unit := strings.Join(rapid.SliceOfN(pieces, 1, 4).Draw(t, "pieces"), "")
			size := rapid.SampledFrom([]int{0, 100, partSize - 2, partSize, MaxFrame}).Draw(t, "size")
			message, err := Marshal(strings.Repeat(unit, size/len(unit)))
			if err != nil {
				t.Fatal(err)
			}
			want = append(want, message)
			pending = append(pending, slices.Collect(Split(message, stream)))
		}

		var pipe buffer
		conn := NewStream(iotest.HalfReader(&pipe), &pipe)
		var joiner Joiner
		for len(pending) > 0 {
			i := rapid.IntRange(0, len(pending)-1).Draw(t, "next")
			if err := conn.Write(pending[i][0]); err != nil {
				t.Fatal(err)
			}
			frame, err := conn.Read()
			if err != nil {
				t.Fatal(err)
			}
			got, err := joiner.Add(frame)
			pending[i] = pending[i][1:]
			isLast := len(pending[i]) == 0
			if err != nil || (got != nil) != isLast || got != nil && !bytes.Equal(got, want[i]) {
				t.Fatalf("got %d bytes (%v) with %d parts to come, of a message of %d", len(got), err, len(pending[i]), len(want[i]))
			}
			if got != nil {
				pending, want = slices.Delete(pending, i, i+1), slices.Delete(want, i, i+1)
			}
		}
		if joiner.held != 0 {
			t.Fatalf("%d bytes are still held", joiner.held)
		}
	})
	for seed := range byte(12) {
		choices := make([]byte, 4096)
		_, _ = rand.NewChaCha8([32]byte{seed}).Read(choices)
		property(t, choices)
	}
}

func packet(size uint32, body string) []byte {
	return append(binary.NativeEndian.AppendUint32(nil, size), body...)
}

func TestBadFramesAreRefused(t *testing.T) {
	for name, test := range map[string]struct {
		input []byte
		want  string
	}{
		"too long":  {packet(MaxFrame+1, ""), "over the limit"},
		"cut short": {packet(10, "{}"), "cut short"},
		"not JSON":  {packet(3, "abc"), "invalid"},
		"no length": {[]byte{1}, "EOF"},
	} {
		if _, err := NewStream(bytes.NewReader(test.input), nil).Read(); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := NewStream(bytes.NewReader(nil), nil).Read(); !errors.Is(err, io.EOF) {
		t.Errorf("a closed stream gave %v", err)
	}
}

func TestUnfinishedMessagesAreBounded(t *testing.T) {
	joiner := Joiner{held: MaxMessage - 1}
	if _, err := joiner.Add(Frame{Part: &Part{Stream: 1, Text: "ab"}}); err == nil {
		t.Error("a part past the limit was taken")
	}
}

func TestALoneSurrogateFailsNoMessage(t *testing.T) {
	var text string
	if err := Unmarshal([]byte(`"a\ud800b"`), &text); err != nil || text != "a\uFFFDb" {
		t.Errorf("got %q, %v", text, err)
	}
}

// FuzzFraming: no byte stream makes the reader panic, and a frame that it accepts can be passed on unchanged.
func FuzzFraming(f *testing.F) {
	for _, body := range []string{`{"peer":1,"message":{"id":1}}`, `{"part":{"stream":1,"text":"{\"id","last":true}}`, `{"left":true}`} {
		f.Add(append(packet(uint32(len(body)), body), packet(2, "{}")...))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		var joiner Joiner
		for conn := NewStream(bytes.NewReader(input), nil); ; {
			frame, err := conn.Read()
			if err != nil {
				return
			}
			_, _ = joiner.Add(frame)
			var pipe buffer
			relayed := NewStream(&pipe, &pipe)
			if err := relayed.Write(frame); err != nil {
				t.Fatalf("a frame that was read cannot be written: %v", err)
			}
			if again, err := relayed.Read(); err != nil || again.Peer != frame.Peer || (again.Part == nil) != (frame.Part == nil) {
				t.Fatalf("%+v came back as %+v (%v)", frame, again, err)
			}
		}
	})
}

// FuzzMessages: no text makes a decoder panic, whichever operation it answers, and what decodes encodes again.
func FuzzMessages(f *testing.F) {
	f.Add(uint8(0), []byte(`{"id":1,"body":{"versions":{"protocol":1,"version":"1"},"id":"a","browser":"b"}}`))
	f.Add(uint8(9), []byte(`{"id":2,"error":{"code":"TAB_GONE","message":"\ud800"}}`))
	f.Add(uint8(30), []byte(`{"op":"x","tab":3,"body":{"nodes":[{"role":"text","children":[{"role":"a","box":{"x":1e9}}]}]}}`))
	f.Fuzz(func(t *testing.T, op uint8, input []byte) {
		var message Message
		if Unmarshal(input, &message) != nil {
			return
		}
		if _, err := Marshal(message); err != nil {
			t.Fatalf("a message that decoded does not encode: %v", err)
		}
		result := reflect.New(Declarations[int(op)%len(Declarations)].Result).Interface()
		if Unmarshal(message.Body, result) == nil {
			if _, err := Marshal(result); err != nil {
				t.Fatalf("a result that decoded does not encode: %v", err)
			}
		}
	})
}
