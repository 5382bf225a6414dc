package fault

import (
	"context"
	"fmt"
	"net"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestARefusedConnectionIsKnownOnEverySystem(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	listener.Close()
	if _, err := net.Dial("tcp", listener.Addr().String()); !IsRefusedConnection(err) {
		t.Errorf("%v is not known", err)
	}
	theirs := fmt.Errorf("connectex: %w", syscall.Errno(10061))
	for goos, want := range map[string]bool{"windows": true, "linux": false} {
		if hasNumber(theirs, goos, syscall.ECONNREFUSED, windowsConnectionRefused) != want {
			t.Errorf("on %s it is not %v", goos, want)
		}
	}
}

func TestAnErrorClipsWhatItEchoes(t *testing.T) {
	message := From(New(BadArgs, "%q is wrong. Give another.", strings.Repeat("é", 1<<20))).Message
	if len(message) > 8100 || !strings.HasSuffix(message, "Give another.") {
		t.Errorf("it has %d bytes", len(message))
	}
}

func TestATimeoutSaysWhatItWaitedFor(t *testing.T) {
	got := From(Waiting{Err: context.DeadlineExceeded, For: "page.snapshot", Time: 1234 * time.Millisecond})
	if got.Code != Timeout || !strings.Contains(got.Message, "waited 1.2s for its answer to page.snapshot") {
		t.Error(got)
	}
}
