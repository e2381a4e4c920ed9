package api

func (a *API) simulatorRoutes() {}
