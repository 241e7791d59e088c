"""The tour: four notebooks that rebuild a published case study on income prediction."""
