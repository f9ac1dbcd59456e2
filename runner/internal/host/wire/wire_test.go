package wire

import "testing"

func connected(t *testing.T) (network *Network, client, server *End) {
	t.Helper()
	network = &Network{}
	listener := network.Listen(1, "80", func() {})
	client = network.Connect(2, "80", network.FreePort())
	return network, client, listener.Accept()
}

func TestNamesAreExclusiveWhileBound(t *testing.T) {
	network := &Network{}
	first := network.Listen(1, "40000", func() {})
	if network.Listen(2, "40000", func() {}) != nil {
		t.Error("a taken port was bound again")
	}
	if port := network.FreePort(); port != 40001 {
		t.Errorf("free port = %d, want 40001", port)
	}
	first.Close()
	if network.Connect(1, "40000", 1) != nil {
		t.Error("a closed port accepted a connection")
	}
	if network.Listen(2, "40000", func() {}) == nil {
		t.Error("a closed port stayed taken")
	}
}

func TestAFullPipeTakesMoreOnceItIsRead(t *testing.T) {
	pair := (&Network{}).Pair(1, 4)
	woken := false
	pair[0].Claim(1, func() { woken = true })
	if size := pair[0].Write([]byte("abcdef")); size != 4 || pair[0].Writable() {
		t.Fatalf("wrote %d bytes, writable = %t", size, pair[0].Writable())
	}
	if data := string(pair[1].Read(1)); data != "abcd" || !woken || !pair[0].Writable() {
		t.Errorf("read %q, woken = %t, writable = %t", data, woken, pair[0].Writable())
	}
}

func TestReadsJoinWritesUpToTheLimit(t *testing.T) {
	_, client, server := connected(t)
	for _, data := range [][]byte{{'a'}, {'b'}, {'c'}, make([]byte, readSize)} {
		client.Write(data)
	}
	for _, step := range []struct{ writes, want int }{{2, 2}, {9, readSize}, {9, 1}} {
		if size := len(server.Read(step.writes)); size != step.want {
			t.Errorf("read %d bytes, want %d", size, step.want)
		}
	}
}

func TestClosingWithUnreadDataResets(t *testing.T) {
	_, client, server := connected(t)
	client.Write([]byte("unread"))
	server.Close()
	if !client.Readable() || !client.TakeReset() || client.TakeReset() {
		t.Error("the reset was not reported exactly once")
	}
}

func TestOnlyTheSecondWriteToAnEndedProcessFails(t *testing.T) {
	network, client, _ := connected(t)
	network.Release(1)
	if first, second := client.Write([]byte("a")), client.Write([]byte("b")); first != 1 || second != -1 {
		t.Errorf("writes returned %d and %d, want 1 and -1", first, second)
	}
	if network.Connect(2, "80", 1) != nil {
		t.Error("the ended process still listens")
	}
}
