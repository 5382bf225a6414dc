package socket

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestASocketCarriesBytesUntilItIsClosed(t *testing.T) {
	dir, err := os.MkdirTemp("", "s") // The path of t.TempDir can be too long for a socket.
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "1.sock")
	listener, err := Listen(path)
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		if conn, err := listener.Accept(); err == nil {
			_, _ = io.CopyN(conn, conn, 5)
		}
	}()
	conn, err := Dial(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_, _ = io.WriteString(conn, "hello")
	if echo, _ := io.ReadAll(io.LimitReader(conn, 5)); string(echo) != "hello" {
		t.Errorf("it answered %q", echo)
	}
	listener.Close()
	if _, err := os.Stat(path); err == nil {
		t.Error("the socket's file is left")
	}
}
