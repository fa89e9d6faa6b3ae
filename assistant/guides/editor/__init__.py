"""An editor for whoever passes a finding on. After Leroy and colleagues (2022): the tool suggests, the person decides."""
