package api

func (a *API) twinRoutes() {}
