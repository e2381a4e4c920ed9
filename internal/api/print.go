package api

func (a *API) printRoutes() {}
