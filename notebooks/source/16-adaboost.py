# %% [raw]
# tables = ["penguins", "watermelon-3.0a"]
#
# [zh]
# "Answer `sign` up to the threshold, and the opposite beyond it." = "不超过划分点时回答 sign，超过时回答相反的类别。"
# "The weight of the rows that a stump gets wrong." = "被树桩分错的样本的权重之和。"
# "x ≤ {best[0]}: e = {e:.4f}, α = {alpha:.4f}" = "x ≤ {best[0]}：e = {e:.4f}，α = {alpha:.4f}"
# "The least margin of any training row." = "训练样本中最小的间隔。"
# "this one is really an Adelie" = "它其实是一只阿德利企鹅"

# %% [markdown] tags=["en"]
r"""
# 16 · AdaBoost

A tree that asks one question is a poor model, and a vote of a hundred such trees is little better, since they all
make much the same mistakes. What if each tree were told which rows the trees before it got wrong?

After this lesson you can:

- carry out a round of AdaBoost by hand: the error, the tree's vote and the new weights;
- derive the vote and the weights from one loss;
- work out a row's margin, and say why it matters;
- recognise what a wrong label does to it.
"""

# %% [markdown] tags=["zh"]
r"""
# 16 · AdaBoost

只问一个问题的树是很弱的模型；让一百棵这样的树投票也好不了多少，因为它们犯的错大同小异。如果告诉每一棵树，前面的树把哪些样本分错了，又会怎样？

学完本课，你能：

- 手算一轮 AdaBoost：误差、这棵树的票数和新的样本权重；
- 从一个损失函数推出票数和权重的公式；
- 算出一个样本的间隔，说明它比“分对还是分错”多告诉了我们什么；
- 认出一个标错的样本会给它带来什么影响。
"""

# %%
from math import exp, log

import dtviz as dt

dt.language("en")

# %% [markdown] tags=["en"]
r"""
## 1. One question is not enough

Here are the ten rows of Li Hang's example 8.1. The classes are written $+1$ and $-1$, which will make the arithmetic short.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 一个问题不够用

下面是李航书中例 8.1 的十个样本。两个类别记作 $+1$ 和 $-1$，后面的计算会因此简洁许多。
"""

# %%
points = dt.load("adaboost-points")
points.T

# %% [markdown] tags=["en"]
r"""
A tree with a single question is called a **stump**. Along $x$ the class changes three times, and a stump can change its answer only once.
The best that it can do is to answer $+1$ for $x \le 2.5$ and $-1$ beyond, which gets $x = 6, 7, 8$ wrong. (Cutting at 8.5 ties; we take the first.)

A model that is only somewhat better than guessing is a **weak learner**. **Boosting** makes a strong one out of many. A forest's trees are
grown independently. Boosting's are grown in **rounds**, each to mend what is still wrong.

## 2. One round by hand

AdaBoost, short for *adaptive boosting*, keeps a weight $w_i$ for each of the $m$ rows. The weights start at $1/m$, and always add up to 1. Round $k$ has three steps.

**Grow** the stump $T_k$ with the least **weighted error** $e_k$, the total weight of the rows that it gets wrong. Ours has $e_1 = 3 \times 0.1 = 0.3$.

**Give it a vote**, which is larger the smaller its error. Section 4 shows where the formula comes from.

$$\alpha_k = \frac12 \ln \frac{1 - e_k}{e_k}, \qquad \alpha_1 = \frac12 \ln \frac{0.7}{0.3} = 0.424$$

**Reweigh the rows.** Multiply each wrong row's weight by $\exp(\alpha_k)$ and each right row's by $\exp(-\alpha_k)$. Then divide them all by their sum, the **normaliser** $Z_k$.
The product $y_i T_k(x_i)$ is $+1$ for a right row and $-1$ for a wrong one, so one formula covers both:

$$w_i \leftarrow \frac{w_i \exp\bigl(-\alpha_k\, y_i T_k(x_i)\bigr)}{Z_k}$$

Work out the two new weights, then compare. Rows 7, 8 and 9 are those with $x = 6, 7, 8$.
"""

# %% [markdown] tags=["zh"]
r"""
只问一个问题的树叫作**决策树桩**（decision stump）。沿着 $x$ 看过去，类别变了三次，而树桩的回答只能变一次。它最好的做法是在 $x \le 2.5$ 时回答 $+1$，否则回答 $-1$，结果把 $x = 6, 7, 8$ 分错了。（在 8.5 处划分一样好，我们取靠前的那个。）

只比随机猜测略好的模型称为**弱学习器**（weak learner）。**提升**（boosting）方法把许多弱学习器组合成一个强学习器。随机森林里的树各长各的；提升方法的树则是一**轮**一轮生成的，每一棵都针对前面还没解决的错误。

## 2. 手算一轮

AdaBoost 是“自适应提升”（adaptive boosting）的缩写。它为 $m$ 个样本各保存一个权重 $w_i$，初始值都是 $1/m$，总和始终为 1。第 $k$ 轮分三步。

**生成树桩** $T_k$，使**加权误差** $e_k$ 最小；$e_k$ 就是被它分错的样本的权重之和。这里 $e_1 = 3 \times 0.1 = 0.3$。

**定票数**，也就是这棵树的系数：误差越小，票数越多。公式的来历留到第 4 节。

$$\alpha_k = \frac12 \ln \frac{1 - e_k}{e_k}, \qquad \alpha_1 = \frac12 \ln \frac{0.7}{0.3} = 0.424$$

**更新权重。** 分错的样本，权重乘以 $\exp(\alpha_k)$；分对的乘以 $\exp(-\alpha_k)$；再一起除以它们的总和，即**规范化因子** $Z_k$。分对时 $y_i T_k(x_i) = +1$，分错时为 $-1$，所以两种情形可以合写成：

$$w_i \leftarrow \frac{w_i \exp\bigl(-\alpha_k\, y_i T_k(x_i)\bigr)}{Z_k}$$

先自己算出两种新权重，再对答案。$x = 6, 7, 8$ 的样本，编号是 7、8、9。
"""

# %%
model = dt.boost(points, method="adaboost", rounds=3)
dt.explain(model.steps[0])

# %% tags=["claims"]
import numpy as np

first = model.steps[0]
assert first.tree.root.split.threshold == 2.5 and first.tree.root.chosen.equal_cuts == 2
assert list(points["x"][first.wrong]) == [6, 7, 8] and list(points.index[first.wrong]) == [7, 8, 9]
assert np.allclose(first.weights, 0.1) and np.isclose(1 - first.error, 0.7)
assert round(first.error, 9) == 0.3 and round(first.alpha, 3) == 0.424
assert np.allclose(first.next_weights, np.where(first.wrong, 1 / 6, 1 / 14))
assert (points["y"].diff().dropna() != 0).sum() == 3 and 8.5 in points["x"].to_numpy() + 0.5

# %% [markdown] tags=["en"]
r"""
A wrong row now weighs $1/6$ and a right row $1/14$. The next stump can hardly afford to miss the same three.

After the last round, a row's **score** is the sum of the stumps' answers, each times its vote. Its sign is the prediction.

$$f(x) = \alpha_1 T_1(x) + \alpha_2 T_2(x) + \cdots$$

## 3. Three rounds

That is the whole algorithm. In plain Python, a stump is a threshold and the answer on its left.
"""

# %% [markdown] tags=["zh"]
r"""
现在，分错的样本权重是 $1/6$，分对的是 $1/14$。下一个树桩要是再分错这三个，代价就大了。

最后一轮结束后，把各个树桩的回答乘以各自的票数再相加，就是样本的**得分**；得分的正负号就是预测的类别。

$$f(x) = \alpha_1 T_1(x) + \alpha_2 T_2(x) + \cdots$$

## 3. 连做三轮

整个算法就是这些。用 Python 来写，一个树桩只需记下划分点和它左侧的回答。
"""

# %%
xs, ys = points["x"].tolist(), points["y"].tolist()
stumps = [(x + 0.5, sign) for x in xs[:-1] for sign in (1, -1)]


def answer(stump, x):
    """Answer `sign` up to the threshold, and the opposite beyond it."""
    threshold, sign = stump
    return sign if x <= threshold else -sign


def error(stump, weights):
    """The weight of the rows that a stump gets wrong."""
    return sum(w for w, x, y in zip(weights, xs, ys) if answer(stump, x) != y)  # noqa: B905


# %%
def adaboost(rounds):
    weights = [1 / len(xs)] * len(xs)
    for _ in range(rounds):
        best = min(stumps, key=lambda stump: error(stump, weights))
        e = error(best, weights)
        alpha = log((1 - e) / e) / 2
        yield best, e, alpha
        weights = [w * exp(-alpha * y * answer(best, x)) for w, x, y in zip(weights, xs, ys)]  # noqa: B905
        weights = [w / sum(weights) for w in weights]


for best, e, alpha in adaboost(3):
    print(f"x ≤ {best[0]}: e = {e:.4f}, α = {alpha:.4f}")

# %% tags=["claims"]
cuts, errors, votes = zip(*adaboost(3), strict=True)
assert [cut for cut, _ in cuts] == [2.5, 8.5, 5.5] and np.allclose(errors, [3 / 10, 3 / 14, 2 / 11])
assert np.allclose(votes, [step.alpha for step in model.steps])
assert np.allclose(votes, [0.423649, 0.649641, 0.752039], atol=1e-6)
assert round(log((1 - 0.1820) / 0.1820) / 2, 4) == 0.7514
assert [step.wrong.sum() for step in model.steps] == [3, 3, 4]

# %% [markdown] tags=["en"]
r"""
These are the book's three stumps. It rounds the weights as it goes, and so prints 0.7514 for the last vote.

**Predict.** Below, the left picture shows what each round's stump was given: the larger a mark, the heavier its row. The right one shows the sum so far. After your guess, step through the rounds, and pick a row to see its score added up.
"""

# %% [markdown] tags=["zh"]
r"""
这正是书上的三个树桩。书上计算时对权重做了舍入，所以最后一个系数印的是 0.7514。

**先猜一猜。** 下面左图是每一轮的树桩面对的样本，点越大，权重越大；右图是到这一轮为止的加权和。猜完之后逐轮查看，再选一个样本，看看它的得分是怎样加出来的。
"""

# %%
dt.guess("16/three-stumps", dt.explore(model))

# %% tags=["claims"]
assert (10 * model.losses()).round().tolist()[1:] == [3, 3, 0]
assert sum(step.wrong for step in model.steps).max() == 1 and 2 * max(votes) < sum(votes)
assert [answer(cut, 6) for cut in cuts] == [-1, 1, 1]
assert np.round(votes, 3).tolist() == [0.424, 0.650, 0.752]
assert round(np.dot(votes, [-1, 1, 1]), 3) == 0.978

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

None. No row is missed by more than one stump, and any two of these stumps outvote the third. For $x = 6$ the first is wrong, yet the score is
$-0.424 + 0.650 + 0.752 = 0.978$, which is positive. Each stump cuts in one place, so their sum can change sign in three.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

一个也不错。每个样本至多被一个树桩分错，而任意两个树桩的票数之和都超过第三个。以 $x = 6$ 为例，第一个树桩答错了，但得分 $-0.424 + 0.650 + 0.752 = 0.978$ 仍是正数。每个树桩只切一刀，三个加起来，符号就能变三次。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## 4. Where the formulas come from

We would like few mistakes, but a count of mistakes does not notice when a score gets nearer to being right. So charge each row the **exponential loss**, $\exp(-y f(x))$.
It is at least 1 for a wrong row, and falls towards 0 as a right row's score grows.

Keep the sum so far, $f$, as it is, and add one more term, $\alpha T$. The exponential of a sum is a product:

$$\sum_i \exp\bigl(-y_i [f(x_i) + \alpha T(x_i)]\bigr) = \sum_i \underbrace{\exp\bigl(-y_i f(x_i)\bigr)}_{\text{in proportion to } w_i} \exp\bigl(-\alpha\, y_i T(x_i)\bigr)$$

The first factor is the row's loss so far. **That is all a weight is: the row's share of the loss.** The second factor is the update of section 2.
The wrong rows weigh $e$ and the right rows $1 - e$, so the round multiplies the total loss by

$$Z = e \exp(\alpha) + (1 - e) \exp(-\alpha).$$

For any positive $\alpha$, a smaller $e$ gives a smaller $Z$, which is why we take the stump with the least weighted error. It remains to choose $\alpha$.

**Predict.** A larger vote lowers the right rows' loss and raises the wrong rows'. After your guess, move $\alpha$ to the bottom of the curve, for several errors $e$.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 公式从哪里来

我们希望分错的样本少，可是只数错了几个，看不出得分是否在向正确的方向靠近。所以改用**指数损失**（exponential loss）$\exp(-y f(x))$：分错时它至少是 1；分对时，得分的绝对值越大，它越接近 0。

已有的加权和 $f$ 保持不动，再添一项 $\alpha T$。指数上的和可以拆成乘积：

$$\sum_i \exp\bigl(-y_i [f(x_i) + \alpha T(x_i)]\bigr) = \sum_i \underbrace{\exp\bigl(-y_i f(x_i)\bigr)}_{\text{正比于 } w_i} \exp\bigl(-\alpha\, y_i T(x_i)\bigr)$$

第一个因子是该样本到目前为止的损失。**所谓权重，就是一个样本在总损失中所占的比例。** 第二个因子正是第 2 节的更新规则。分错的样本权重之和为 $e$，分对的为 $1 - e$，所以这一轮使总损失乘上了

$$Z = e \exp(\alpha) + (1 - e) \exp(-\alpha)$$

只要 $\alpha$ 为正，$e$ 越小，$Z$ 就越小，所以要选加权误差最小的树桩。剩下的就是确定 $\alpha$。

**先猜一猜。** 票数越大，分对样本的损失越小，分错样本的损失却越大。猜完之后，把 $\alpha$ 移到曲线的最低点，再换几个 $e$ 试试。
"""

# %%
dt.guess("16/best-vote", dt.explore(dt.scenes.vote_size()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Exactly half, whatever $e$ is. At the bottom the slope of $Z$ is zero:

$$e \exp(\alpha) - (1 - e) \exp(-\alpha) = 0.$$

So the two parts are equal. Rearranged, this is $\exp(2\alpha) = (1 - e)/e$, and its logarithm gives the vote of section 2.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

不论 $e$ 是多少，都恰好占一半。在最低点，$Z$ 的导数为零：

$$e \exp(\alpha) - (1 - e) \exp(-\alpha) = 0$$

可见两部分相等。整理得 $\exp(2\alpha) = (1 - e)/e$，两边取对数，就是第 2 节的票数公式。

</details>
"""

# %% [markdown] tags=["en"]
r"""
Two things follow. On the new weights, the stump just used has an error of $\tfrac12$, no better than a coin, so the next round has to find something new.
If no stump beats $\tfrac12$, the vote is 0 and boosting stops.

And the best vote makes $Z = 2\sqrt{e(1 - e)}$, which is below 1 whenever $e < \tfrac12$. The mean loss starts at 1, and every wrong row costs at least 1, so

$$\text{training error rate} \le Z_1 Z_2 \cdots Z_k.$$

As long as each stump beats a coin by some fixed amount, this bound shrinks to zero. That is how weak learners add up to a strong one.

## 5. Boosting the melons

Now two columns: the density and sugar of Zhou's 17 melons. Each stump is one upright or level line.

**Predict.** After your guess, step through the rounds. Watch the ringed rows swell, and the boundary build up on the right.
"""

# %% [markdown] tags=["zh"]
r"""
由此可得两个结论。第一，在新的权重下，刚用过的树桩误差恰为 $\tfrac12$，和抛硬币一样，所以下一轮必须另找一个。要是所有树桩的误差都不低于 $\tfrac12$，票数就是 0，提升到此结束。

第二，取最优票数时 $Z = 2\sqrt{e(1 - e)}$，只要 $e < \tfrac12$，它就小于 1。平均损失从 1 开始，而每个分错的样本损失至少是 1，所以

$$\text{训练错误率} \le Z_1 Z_2 \cdots Z_k$$

只要每个树桩都比抛硬币好出一个固定的幅度，这个上界就会趋于零。弱学习器能组合成强学习器，道理就在这里。

## 5. 在西瓜数据上提升

再看有两个属性的例子：西瓜书中 17 个瓜的密度和含糖率。每个树桩都是一条竖线或横线。

**先猜一猜。** 猜完之后逐轮查看：留意带圈的样本怎样变大，右图的分类边界又怎样一步步成形。
"""

# %%
melons = dt.boost(dt.load("watermelon-3.0a"), rounds=50)
dt.guess("16/no-mistakes", dt.explore(melons))

# %% tags=["claims"]
assert len(melons.data) == 17 and len(melons.steps) == 50
assert melons.losses()[6] > 0 and not melons.losses()[7:].any()
assert all(0 < step.error < 0.5 for step in melons.steps)
assert all(np.isclose(step.next_weights[step.wrong].sum(), 0.5) for step in melons.steps)
bounds = np.cumprod([2 * (step.error * (1 - step.error)) ** 0.5 for step in melons.steps])
assert (melons.losses()[1:] <= bounds).all()

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

It carries on. The error $e_k$ belongs to one stump, not to the sum, and every stump still gets some rows wrong. The exponential loss is never zero, so there is always some left to lower.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

它会继续下去。$e_k$ 是单个树桩的误差，不是整个模型的误差，而每个树桩仍会分错一些样本。指数损失永远不会等于零，所以总还有下降的余地。

</details>
"""

# %% [markdown] tags=["en"]
r"""
What do those later rounds buy? A row's **margin** is the share of all the votes that go to its own class, less the share that go against it:

$$\text{margin} = \frac{y f(x)}{\alpha_1 + \cdots + \alpha_k}.$$

It runs from $-1$ to $1$, and is positive when the row is right. A margin just above 0 is a narrow win.
"""

# %% [markdown] tags=["zh"]
r"""
后面这些轮次带来了什么？在全部票数中，投给正确类别的比例减去投给错误类别的比例，叫作这个样本的**间隔**（margin）：

$$\text{间隔} = \frac{y f(x)}{\alpha_1 + \cdots + \alpha_k}$$

间隔在 $-1$ 到 $1$ 之间，分对时为正。间隔只比 0 大一点，说明是险胜。
"""


# %%
def least_margin(steps):
    """The least margin of any training row."""
    lead = sum(step.alpha * (1 - 2 * step.wrong) for step in steps)
    return float(lead.min() / sum(step.alpha for step in steps))


{k: round(least_margin(melons.steps[:k]), 3) for k in (3, 7, 11, 50)}

# %% tags=["claims"]
assert [round(least_margin(melons.steps[:k]), 3) for k in (7, 50)] == [0.087, 0.170]

# %% [markdown] tags=["en"]
r"""
From round 7 to round 50 the training error stays at zero, but the narrowest win grows from 0.087 to 0.170. A wide win is less easily overturned by a small change in the data.
This is the usual explanation of why AdaBoost's error on new rows often goes on falling after its training error has stopped. Often is not always, as we now see.

## The trap

**"Attending to the hardest rows can only help."** A row may be hard because it is wrong. Bill length and depth tell Adelie penguins from Gentoos with ease. Here are 274 of them, and one slip of the pen.

**Predict.** After your guess, play the rounds and watch row 21.
"""

# %% [markdown] tags=["zh"]
r"""
从第 7 轮到第 50 轮，训练错误率一直是零，最小间隔却从 0.087 增大到 0.170。赢得越多，数据稍有变动时就越不容易翻盘。训练误差不再下降之后，AdaBoost 在新样本上的误差往往还会继续下降，通常就用间隔来解释。不过“往往”不等于“总是”，请看下面的例子。

## 常见误区

**“多关注难分的样本，总不会有坏处。”** 一个样本难分，也可能是因为它本身就标错了。凭喙长和喙高，很容易区分阿德利企鹅和巴布亚企鹅。下面取这两种企鹅共 274 只，故意写错其中一只的标记。

**先猜一猜。** 猜完之后播放各轮，盯住 21 号样本。
"""

# %%
penguins = dt.load("penguins")[["bill_length_mm", "bill_depth_mm", "species"]].dropna()
clean = penguins[penguins["species"] != "Chinstrap"]
slipped = clean.copy()
slipped.loc[21, "species"] = "Gentoo"  # this one is really an Adelie

misled = dt.boost(slipped, rounds=40, progress=False)
dt.guess("16/wrong-label", dt.explore(misled, step=20))

# %% tags=["claims"]
assert len(clean) == 274 and clean.loc[21, "species"] == "Adelie"
assert dt.boost(clean, rounds=5).score(clean) == 1 and round(1 / 274, 4) == 0.0036
assert round(np.mean([step.weights[21] for step in misled.steps[10:]]), 2) == 0.25
assert all(step.weights.idxmax() == 21 for step in misled.steps[10:])
assert misled.score(slipped) == 1 and misled.predict(clean.loc[[21]]).item() == "Gentoo"

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

It starts with 0.36% of the weight, and from round 11 on it averages 25%. Every sensible stump gets it "wrong", so it swells until stumps are chosen for its sake.
The clean table is learned in 5 rounds. Here, by round 40, the model has built a small Gentoo patch among the Adelies, and has learned the slip.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

它起初只占 0.36% 的权重，从第 11 轮起却平均占到 25%。凡是合理的树桩都会把它“分错”，于是它越来越重，直到树桩专门为它而选。没写错的表 5 轮就能全部分对；而这里到第 40 轮，模型已在阿德利企鹅中间圈出一小块“巴布亚”区域，把笔误也学了进去。

</details>
"""

# %% [markdown] tags=["en"]
r"""
The cause is the loss, which grows exponentially with how wrong a row is. So look at the heaviest rows, `misled.steps[-1].weights.nlargest(3)`: they are a good place to hunt for bad labels.
With noisy labels, stop early, or use the gentler loss of the next lesson.

## Exercises

**1.** Three stumps have the votes 0.9, 0.5 and 0.3. On a row of class $-1$ they answer $-1$, $+1$ and $+1$. What is the prediction, and what is the row's margin?
"""

# %% [markdown] tags=["zh"]
r"""
根源在于损失函数：样本错得越远，损失按指数增长。所以不妨用 `misled.steps[-1].weights.nlargest(3)` 看看权重最大的几个样本，标错的往往就在其中。标记噪声较多时，应当提早停止，或者改用下一课那种较温和的损失。

## 练习

**1.** 三个树桩的票数分别是 0.9、0.5 和 0.3。对一个 $-1$ 类的样本，它们依次回答 $-1$、$+1$、$+1$。预测结果是什么？这个样本的间隔是多少？
"""

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The score is $-0.9 + 0.5 + 0.3 = -0.1$, so the prediction is $-1$: one good stump outvotes two poor ones. The margin is $0.1 / 1.7 = 0.059$, a narrow win.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

得分为 $-0.9 + 0.5 + 0.3 = -0.1$，所以预测为 $-1$：一个好树桩胜过了两个差的。间隔为 $0.1 / 1.7 = 0.059$，属于险胜。

</details>
"""

# %% tags=["claims"]
assert round(-0.9 + 0.5 + 0.3, 9) == -0.1 and round(0.9 + 0.5 + 0.3, 9) == 1.7
assert round(0.1 / 1.7, 3) == 0.059

# %% [markdown] tags=["en"]
r"""
**2.** Find a stump's vote from weighted rows.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 根据样本权重，求一个树桩的票数。
"""

# %%
dt.exercise("adaboost-round", seed=1)

# %% [markdown] tags=["en"]
r"""
**3.** Now three whole rounds, with a calculator. Allow a quarter of an hour.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 再完整地手算三轮，可以用计算器，大约需要一刻钟。
"""

# %%
dt.exercise("adaboost", seed=1)

# %% [markdown] tags=["en"]
r"""
## Concept questions

Pick an answer to each question. Right or wrong, you are told why.
"""

# %% [markdown] tags=["zh"]
r"""
## 概念题

每题选一个答案。不论选对选错，都会告诉你理由。
"""

# %%
dt.quiz(16)

# %% tags=["claims"]
assert dt.quiz(16).parts[0].answer == "0.25" and np.isclose(0.1 * 0.5 / 0.2, 0.25)
assert np.isclose(0.1 * exp(log(0.8 / 0.2) / 2) / (2 * (0.2 * 0.8) ** 0.5), 0.25)

# %% [markdown] tags=["en"]
r"""
## Summary

- Each round grows the tree with the least weighted error $e$, gives it the vote $\alpha = \tfrac12 \ln \frac{1 - e}{e}$, and reweighs the rows.
- The prediction is the sign of the trees' answers, added up by their votes.
- A row's weight is its share of the exponential loss, and $\alpha$ is the vote that lowers that loss most.
- After the update, the rows that the tree got wrong hold half of the weight.
- Later rounds can widen the margins. They can also learn wrong labels.

## In the books

Li Hang, *Statistical Learning Methods*: section 8.1 for the algorithm and our example, section 8.2 for the bound, and section 8.3 for the exponential loss. He writes $G_m$ for our $T_k$.
Zhou, *Machine Learning*: section 8.2, with $h_t$ for the tree and $\epsilon_t$ for its error. The method is Y. Freund and R. Schapire's (1997).

With $K$ classes, `dt.boost` adds $\tfrac12 \ln(K - 1)$ to each vote, so that a tree need only beat a guess among $K$. scikit-learn does the same, but reports $2\alpha$, and chooses its stumps by Gini.

Next we keep the idea of adding one tree at a time, and free it from this one loss.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 每一轮生成加权误差 $e$ 最小的树，给它 $\alpha = \tfrac12 \ln \frac{1 - e}{e}$ 的票数，再更新样本权重。
- 把各棵树的回答按票数加权求和，取符号就是预测结果。
- 样本的权重就是它在指数损失中的占比；$\alpha$ 是使这个损失下降最多的票数。
- 更新之后，被这棵树分错的样本恰好占一半权重。
- 继续训练可以增大间隔，也可能把标错的样本学进去。

## 对照教材

李航《统计学习方法》8.1 节讲算法和本课的例题，8.2 节讲训练误差的上界，8.3 节讲指数损失与前向分步算法；书中的 $G_m$ 就是本课的 $T_k$。周志华《机器学习》见 8.2 节，基学习器记作 $h_t$，误差记作 $\epsilon_t$。AdaBoost 出自 Y. Freund 和 R. Schapire 1997 年的论文。

有 $K$ 个类别时，`dt.boost` 给每棵树的票数再加上 $\tfrac12 \ln(K - 1)$，这样一棵树只要好过在 $K$ 类中随机猜测就行。scikit-learn 也是如此，只是它给出的系数是 $2\alpha$，而且按基尼指数选树桩。

下一课沿用“每次添一棵树”的思路，但不再局限于指数损失。
"""
