package api

func (a *API) campaignRoutes() {}
