"""Prints the coefficients of the two albedo fits in src/render/shaders/brdf.glsl, and their errors.

Run it with NumPy. energy_test.cpp holds what the shaders draw to integrals of its own.
"""

import numpy as np


def ggx_albedo(nov, roughness, side=96):
    """The scale and the bias of F0, by sampling the visible normals (Dupuy and Benyoub, 2023)."""
    alpha = max(roughness**2, 1e-4)
    u, w = (grid.ravel() for grid in np.meshgrid(*[(np.arange(side) + 0.5) / side] * 2))
    view = np.array([np.sqrt(1 - nov**2), 0, nov])
    stretch = np.array([alpha, alpha, 1])
    warped = view * stretch / np.linalg.norm(view * stretch)
    z = (1 - w) * (1 + warped[2]) - warped[2]
    ring = np.sqrt(1 - z * z)
    half = (np.stack([ring * np.cos(np.pi * u), ring * np.sin(np.pi * u), z], 1) + warped) * stretch
    half /= np.linalg.norm(half, axis=1)[:, None]
    voh = half @ view
    nol = np.maximum(2 * voh * half[:, 2] - nov, 1e-9)

    def masking(c):
        return np.sqrt(1 + alpha**2 * (1 / c**2 - 1))

    weight = (1 + masking(nov)) / (masking(nov) + masking(nol))
    grazing = (1 - voh) ** 5
    return np.mean(weight * (1 - grazing)), np.mean(weight * grazing)


def charlie_albedo(nov, roughness, side=128):
    alpha = roughness**2
    a, b, c, d, e = np.array([21.5473, 3.82987, 0.19823, -1.9776, -4.32054]) + (1 - alpha) ** 2 * np.array(
        [3.7772, -0.50552, -0.03022, 0.70367, -0.53913]
    )

    def curve(x):
        return a / (1 + b * x**c) + d * x + e

    def shadowing(x):
        return np.exp(np.where(x < 0.5, curve(x), 2 * curve(0.5) - curve(1 - x)))

    root, turn = np.meshgrid(*[(np.arange(side) + 0.5) / side] * 2)
    nol = root**2
    vol = np.sqrt((1 - nol**2) * (1 - nov**2)) * np.cos(np.pi * turn) + nol * nov
    sin2 = np.maximum(1 - (nol + nov) ** 2 / (2 + 2 * vol), 0)
    density = (2 + 1 / alpha) * sin2 ** (0.5 / alpha)
    return np.mean(2 * root * density / (4 * nov * (1 + shadowing(nov) + shadowing(nol))))


def levenberg_marquardt(residual, p):
    damping = 1e-2
    for _ in range(120):
        now = residual(p)
        slopes = np.stack([residual(p + step) - now for step in np.eye(len(p)) * 1e-6], 1) / 1e-6
        tried = p - np.linalg.solve(slopes.T @ slopes + damping * np.eye(len(p)), slopes.T @ now)
        p, damping = (tried, damping / 3) if np.sum(residual(tried) ** 2) < now @ now else (p, damping * 5)
    return p


def fit(name, model, count, values):
    """The best of several starts. Grazing angles count for less, since they fill few pixels."""

    def residual(p):
        return np.r_[(model(p) - values) * np.sqrt(x), p * 5e-4]

    found = [levenberg_marquardt(residual, start) for start in np.random.default_rng(1).uniform(0, 2, (6, count))]
    best = min(found, key=lambda p: np.sum(residual(p) ** 2)).round(3)
    error = np.abs(model(best) - values)
    print(f"{name}: {best}\n  mean error {error.mean():.4f}; largest {error[x > 0.1].max():.4f} where N.V > 0.1")


np.set_printoptions(suppress=True, linewidth=120)
x, r = (grid.ravel() for grid in np.meshgrid(np.linspace(0.02, 1, 32), np.linspace(0, 1, 25)))
a = r * r
scale, bias = np.array([ggx_albedo(*at) for at in zip(x, r)]).T


def ggx_whole(p):
    dip = p[0] * x / (x**3 + p[1] * a**3 + p[2] * a * x * x + 1e-7)
    return 1 / (1 + a * a * (dip + p[3] + p[4] * a + x * (p[5] + p[6] * a + p[7] * x)))


def ggx_bias(p):
    return (scale + bias) * ((1 - x) * (x + a * (p[0] + p[1] * x)) / (x + a * (p[2] + p[3] * a))) ** 5


def charlie(p):
    power = p[0] + s * (p[1] + p[2] * s + p[3] * x) + p[4] / s + p[5] * np.sqrt(x) + p[6] * (x / s) ** 2
    return np.exp(-np.maximum(power, 0))


fit("GGX, the whole albedo", ggx_whole, 8, scale + bias)
fit("GGX, the bias", ggx_bias, 4, bias)
s = 0.07 + 0.93 * r
fit("Charlie", charlie, 7, np.minimum([charlie_albedo(*at) for at in zip(x, s)], 1))
