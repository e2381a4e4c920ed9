package world

func (t *txn) adopt() error { return t.openCampaign() }
