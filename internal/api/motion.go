package api

func (a *API) motionRoutes() {}
