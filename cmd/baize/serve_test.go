package main

import (
	"bufio"
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/baize-games/baize/internal/server/servertest"
)

// A program is the path of a real baize binary.
type program string

func buildProgram(t testing.TB) program {
	path := filepath.Join(t.TempDir(), "baize.exe") // which Windows needs, and the rest allow
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program(path)
}

// command prepares a run that cannot outlive its test. Arguments that begin
// BAIZE_ are its whole environment.
func (p program) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, string(p))
	cmd.Dir, cmd.Env = filepath.Dir(string(p)), []string{}
	for _, arg := range args {
		if strings.HasPrefix(arg, "BAIZE_") {
			cmd.Env = append(cmd.Env, arg)
		} else {
			cmd.Args = append(cmd.Args, arg)
		}
	}
	return cmd
}

// run runs the program to its end, and checks its output as servertest.Holds does.
func (p program) run(t *testing.T, succeeds bool, args []string, texts ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), servertest.Patience)
	defer cancel()
	output, err := p.command(ctx, args...).CombinedOutput()
	if (err == nil) != succeeds {
		t.Errorf("%v: got %v with %s", args, err, output)
	}
	servertest.Holds(t, string(output), texts...)
	return string(output)
}

// A process is a running server.
type process struct {
	*exec.Cmd
	url string
	out *bufio.Reader // what it prints after its first line
	log strings.Builder
}

// serve starts a server on a free loopback port.
func (p program) serve(t testing.TB, args ...string) *process {
	t.Helper()
	s := &process{Cmd: p.command(t.Context(), append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)}
	s.Stderr = &s.log
	stdout, err := s.StdoutPipe()
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Wait() })
	s.out = bufio.NewReader(stdout)
	s.url = s.nextURL(t)
	return s
}

// nextURL returns the address in the next line that the server prints.
func (s *process) nextURL(t testing.TB) string {
	t.Helper()
	line, _ := s.out.ReadString('\n')
	url := regexp.MustCompile(`https?://\S+`).FindString(line)
	if url == "" {
		t.Fatalf("the server ended with %v: %s", s.Wait(), &s.log)
	}
	return url
}

// stop signals the server and waits for it to end, having logged no trouble.
func (s *process) stop(t *testing.T, signal os.Signal) error {
	t.Helper()
	if err := s.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	err := s.Wait()
	for line := range strings.Lines(s.log.String()) {
		servertest.Holds(t, line, "level=INFO")
	}
	return err
}

func TestServe(t *testing.T) {
	baize := buildProgram(t)
	t.Run("Pitfall11NoAcknowledgedMoveIsLostToSIGKILL", baize.testKills)
	t.Run("AKilledExportIsFinishedAfterARestart", baize.testKilledExport)
	t.Run("StopsGracefully", baize.testStop)
	t.Run("IsBackedUpWhileServing", baize.testBackup)
	t.Run("ServesHTTPS", baize.testHTTPS)
	t.Run("LogsNoSecrets", baize.testLogs)
	t.Run("ReadsTheEnvironment", baize.testEnvironment)
	t.Run("RefusesBadSettings", baize.testBadSettings)
	t.Run("UserCommandsWorkBesideIt", baize.testUser)
	t.Run("ExportsAndDeletesAnAccount", baize.testUserData)
	t.Run("HoldsItsStatedLimits", baize.testLimits)
}

func TestTheGreetingGivesAddressesThatABrowserCanOpen(t *testing.T) {
	var interfaces []net.Addr
	for _, ip := range []string{"127.0.0.1", "192.168.1.20", "fe80::1"} {
		interfaces = append(interfaces, &net.IPNet{IP: net.ParseIP(ip)})
	}
	servertest.Holds(t, new(edge).greeting(net.TCPAddr{IP: net.IPv6unspecified, Port: 80}, interfaces, "data"),
		"is at http://127.0.0.1:80 ", "try http://192.168.1.20:80\n", "!::", "!try http://127")
	servertest.Holds(t, new(edge).greeting(net.TCPAddr{IP: net.IPv6loopback, Port: 80}, interfaces, "data"), "is at http://[::1]:80 ", "!192")
}

func (p program) testStop(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send SIGTERM")
	}
	data := t.TempDir()
	s := p.serve(t, "--data", data)
	socket := servertest.Guest(t, s.url, "Ann").Connect("")
	socket.Drain()
	closed := make(chan error)
	go func() {
		_, _, err := socket.Read(t.Context())
		closed <- err
	}()
	if err := s.stop(t, syscall.SIGTERM); err != nil {
		t.Errorf("the server ended with %v", err)
	}
	servertest.Holds(t, (<-closed).Error(), "StatusGoingAway")
	if files, _ := os.ReadDir(data); len(files) != 2 {
		t.Errorf("the data folder holds %v, want the database and the lock alone", files)
	}
}

func (p program) testEnvironment(t *testing.T) {
	data := filepath.Join(t.TempDir(), "new folder")
	s := p.serve(t, "BAIZE_DATA="+data, "BAIZE_ADDR=the flag wins", "BAIZE_MAX_USER_CONNECTIONS=1",
		"BAIZE_ORIGINS=https://a.example.org,https://b.example.org")
	ann := servertest.Guest(t, s.url, "Ann")
	ann.ByCookie().With("Origin", "https://b.example.org").Want("POST /room/leave", nil, 200)
	ann.Connect("").Drain()
	ann.Connect("").Await("error", `"code":429`)
	if _, err := os.Stat(filepath.Join(data, "baize.db")); err != nil {
		t.Error(err)
	}
}

func (p program) testBadSettings(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	inUse := t.TempDir()
	p.serve(t, "--data", inUse)
	for settings, cause := range map[string]string{
		"--addr " + taken.Addr().String():         "choose another address",
		"--data " + string(p):                     "create the data folder",
		"--data " + inUse:                         "another server is using it",
		"--origins example.org":                   "scheme and host",
		"--max-connections 0":                     "at least 1",
		"--metrics-addr " + taken.Addr().String(): "choose another address with --metrics-addr",
		"--data " + newerData(t):                  "written by a newer Baize",
		"--log-level loud":                        "debug, info, warn or error",
		"--log-format xml":                        "text or json",
		"--pprof":                                 "needs --metrics-addr",
		"--tls-cert cert.pem":                     "go together",
		"--tls-cert cert.pem --tls-key key.pem":   "load the certificate: open cert.pem",
		"--redirect-addr 127.0.0.1:0":             "needs --tls-cert",
		"--acme-directory http://" + taken.Addr().String() + " --acme-domains https://baize.test": "a domain name alone",
		"--idle 0s":               "at least 1s",
		"--bot-pause -1s":         "from 0 to 1m",
		"BAIZE_IDLE=soon":         `BAIZE_IDLE must be a valid duration, not "soon"`,
		"--smtp smtp://127.0.0.1": "go together",
		"--smtp ftp://ann:hunter2@127.0.0.1 --mail-from baize@example.org": "beginning smtp://",
	} {
		p.run(t, false, append([]string{"serve", "--addr", "127.0.0.1:0", "--data", t.TempDir()}, strings.Fields(settings)...), cause, "!hunter2")
	}
}

func (p program) testUser(t *testing.T) {
	data := "BAIZE_DATA=" + t.TempDir()
	p.run(t, false, []string{"user", "reset-password", "ann", data}, "--data")
	nobody := servertest.Stranger(t, p.serve(t, data).url)
	ann := nobody.SignIn("POST /user/register", servertest.JSON{"email": "ann@example.org", "username": "Ann", "password": "forgotten"})

	p.run(t, false, []string{"user", "reset-password", "bob", data}, "no such user")
	p.run(t, false, []string{"user", "set-role", "ann", "king", data}, "user and admin")
	p.run(t, true, []string{"user", "set-role", "ann", "admin", data})
	words := strings.Fields(p.run(t, true, []string{"user", "reset-password", "ann@example.org", data}, "new password"))
	ann.Want("GET /user/current", nil, 401)
	nobody.Want("POST /user/login", servertest.JSON{"email": "ann", "password": "forgotten"}, 401)
	nobody.Want("POST /user/login", servertest.JSON{"email": "ann", "password": words[len(words)-1]}, 200, `"role":"admin"`)
}
