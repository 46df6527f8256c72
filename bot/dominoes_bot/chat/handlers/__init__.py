"""What each command and button does. A button's handler takes a context and its action.

Under strain, a handler's module decides how soon it is served: see `router.need_of`.
"""
