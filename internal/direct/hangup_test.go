package direct

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/iotest"
	"time"
)

// Each request echoes its body, and then whether it was cancelled within the time that its path gives.
func serve(t *testing.T) *net.TCPConn {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handle := func() {
			body, _ := io.ReadAll(iotest.OneByteReader(r.Body))
			wait, _ := time.ParseDuration(r.URL.Path[1:])
			select {
			case <-r.Context().Done():
				body = append(body, " cancelled"...)
			case <-time.After(wait):
			}
			_, _ = w.Write(body)
		}
		if r.Method == http.MethodPost {
			IgnoreHangUp(r.Context(), handle)
		} else {
			handle()
		}
	}))
	server.Listener, server.Config.ConnContext = Listener{server.Listener}, ConnContext
	server.Start()
	t.Cleanup(server.Close)
	client, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	return client.(*net.TCPConn)
}

func TestOnlyTheRequestThatIgnoresAHangUpIsNotCancelled(t *testing.T) {
	const rest = " HTTP/1.1\r\nHost: x\r\nContent-Length: 4\r\n\r\nbody"
	for _, c := range []struct {
		requests string
		want     []string
	}{
		{"POST /100ms" + rest, []string{"body"}},
		{"POST /0s" + rest + "PUT /30s" + rest, []string{"body", "body cancelled"}},
	} {
		client := serve(t)
		for i := range len(c.requests) { // so that the body has to be waited for
			_, _ = io.WriteString(client, c.requests[i:i+1])
		}
		replies := bufio.NewReader(client)
		for i, want := range c.want {
			if i == len(c.want)-1 {
				_ = client.CloseWrite()
			}
			reply, err := http.ReadResponse(replies, nil)
			if err != nil {
				t.Fatal(err)
			}
			if got, _ := io.ReadAll(reply.Body); string(got) != want {
				t.Errorf("reply %d to %q is %q, want %q", i, c.requests, got, want)
			}
			_ = reply.Body.Close()
		}
	}
}
