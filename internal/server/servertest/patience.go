package servertest

// WaitForReplies lifts Patience from every request of the process, for a benchmark whose
// requests may be slow. Call it before any is made.
func WaitForReplies() { httpClient.Timeout = 0 }
