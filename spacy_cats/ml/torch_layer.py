"""Wraps a torch module as a Thinc layer that is safe in threads and saves no pickle."""

import hashlib
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import numpy as np
import safetensors.torch
import torch
from thinc.api import Model, Optimizer, PyTorchShim, torch2xp, xp2torch

from .encoders.frozen import is_frozen
from .threads import one_core

_FINGERPRINT = "_cats_fingerprint"


class TorchShim(PyTorchShim):
    """The module rests in eval mode, so predicting never switches it.

    `rates` scales the learning rate of the parameters that it names. A `small` module
    predicts on one core.
    """

    def __init__(
        self, module: torch.nn.Module, *, rates: dict[str, float] | None = None, small: bool = False
    ) -> None:
        super().__init__(module.eval(), serialize_model=_to_bytes, deserialize_model=_from_bytes)
        self.module, self.rates, self.small = module, rates or {}, small
        self.bf16 = False  # mixed precision, in training only
        self.rate_scale = 1.0  # for all parameters
        module.register_load_state_dict_post_hook(_forget_fingerprint)

    @property
    def fingerprint(self) -> bytes:
        """A checksum of the weights, which is worked out anew only after they have changed."""
        if _FINGERPRINT not in (known := vars(self.module)):
            checksum = hashlib.sha256()
            for tensor in self.module.state_dict().values():
                checksum.update(tensor.cpu().contiguous().numpy().data)
            known[_FINGERPRINT] = checksum.digest()
        return known[_FINGERPRINT]

    def finish_update(self, optimizer: Optimizer) -> None:
        for name, weights in self.module.named_parameters():
            # A zero gradient would let Adam's momentum move what this loss never touched.
            if weights.grad is not None and weights.grad.norm() != 0:
                scale = self.rate_scale * self.rates.get(name, 1.0)
                arrays: Any = torch2xp(weights.data), torch2xp(weights.grad)
                updated, _ = optimizer((self.id, name), *arrays, lr_scale=scale)
                weights.data = xp2torch(updated, device=weights.device)
                _forget_fingerprint(self.module)
            weights.grad = None


def _forget_fingerprint(module: torch.nn.Module, *_: Any) -> None:
    vars(module).pop(_FINGERPRINT, None)


def _to_bytes(module: torch.nn.Module) -> bytes:
    return safetensors.torch.save(module.state_dict())


def _from_bytes(module: torch.nn.Module, data: bytes, device: torch.device) -> torch.nn.Module:
    module.load_state_dict(safetensors.torch.load(data))
    return module.to(device)


def _to_torch(array: Any, device: torch.device) -> torch.Tensor:
    """Thinc's own way goes through DLPack, which takes ten times as long."""
    if isinstance(array, np.ndarray):
        return torch.from_numpy(array).to(device)
    return xp2torch(array, device=device)


def run_module(
    model: Model, *inputs: Any, is_train: bool, input_gradient: bool = False
) -> tuple[list[Any], Callable[..., Any]]:
    """Runs the layer's module on arrays and other values. Returns a list of arrays.

    The callback takes a gradient, or None, for each output. With `input_gradient`
    it returns that of the first input.
    """
    shim = shim_of(model)
    device = shim.device
    tensors: list[Any] = [_to_torch(x, device) if hasattr(x, "dtype") else x for x in inputs]
    if is_train:
        if input_gradient:
            tensors[0].requires_grad_()
        shim.module.train()
        try:
            with torch.autocast(device.type, torch.bfloat16, enabled=shim.bf16):
                result = shim.module(*tensors)
        finally:
            shim.module.eval()
    else:
        with torch.inference_mode(), one_core() if shim.small else nullcontext():
            result = shim.module(*tensors)
    outputs = [y.float() for y in (result if isinstance(result, tuple) else [result])]

    def backprop(*gradients: Any) -> Any:
        pairs = [
            (y, _to_torch(gradient, device))
            for y, gradient in zip(outputs, gradients, strict=True)
            if gradient is not None and y.requires_grad
        ]
        torch.autograd.backward([y for y, _ in pairs], [gradient for _, gradient in pairs])
        return torch2xp(tensors[0].grad) if input_gradient else None

    return [torch2xp(y.detach().contiguous()) for y in outputs], backprop


def shim_of(model: Model) -> TorchShim:
    (shim,) = model.shims
    assert isinstance(shim, TorchShim)
    return shim


def run_on_encoder(
    model: Model, texts: Any, *inputs: Any, is_train: bool
) -> tuple[list[Any], Callable[..., Any]]:
    """Runs the layer's one sublayer on `texts`, then its module on the result."""
    (encoder,) = model.layers
    vectors, encoder_backprop = encoder(texts, is_train)
    learns = is_train and not is_frozen(encoder)
    outputs, backprop = run_module(
        model, vectors, *inputs, is_train=is_train, input_gradient=learns
    )

    def backprop_both(*gradients: Any) -> list[Any]:
        gradient = backprop(*gradients)
        if learns:
            encoder_backprop(gradient)
        return []

    return outputs, backprop_both


def loss_gradient(loss: Callable[[torch.Tensor], torch.Tensor], output: Any) -> tuple[float, Any]:
    """A loss written in torch, and its gradient for a layer's output."""
    tensor = xp2torch(output, requires_grad=True)
    value = loss(tensor)
    (gradient,) = torch.autograd.grad(value, tensor)
    return value.item(), torch2xp(gradient.contiguous())
