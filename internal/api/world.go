package api

func (a *API) worldRoutes() {}
