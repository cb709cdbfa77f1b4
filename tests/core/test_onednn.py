import pytest
import torch
from transformers import GPT2Config, GPT2Model

from nlpviz.io.onednn import accelerate


@pytest.mark.parametrize("rows", [1, 2, 20])
def test_an_accelerated_model_gives_the_same_numbers_and_gradients(rows):
    torch.manual_seed(0)
    gpt = GPT2Model(GPT2Config(n_layer=1, n_embd=32, n_head=2, vocab_size=50)).eval()
    head, x = torch.nn.Linear(32, 7, bias=False), torch.randn(rows, 5, 32, requires_grad=True)
    convolution = torch.nn.Conv1d(4, 6, 3, stride=2)

    def run():
        return convolution(head(gpt(inputs_embeds=x).last_hidden_state[:, 1:]))

    expected = run()
    (gradient,) = torch.autograd.grad(expected.sum(), x)
    accelerate(torch.nn.ModuleList([gpt, head, convolution]))
    with torch.inference_mode():
        torch.testing.assert_close(run(), expected)
    torch.testing.assert_close(torch.autograd.grad(run().sum(), x)[0], gradient)
