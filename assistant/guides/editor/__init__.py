"""An editor for whoever passes a finding on. After Leroy et al. (2022): the tool suggests, the person decides."""
