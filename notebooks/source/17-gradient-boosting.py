# %% [raw]
# tables = ["penguins-mass", "watermelon-3.0a"]
#
# [zh]
# "x ≤ {cut}: squared error {left:.2f}" = "x ≤ {cut}：平方误差 {left:.2f}"
# "boosting" = "梯度提升"
# "forest" = "随机森林"

# %% [markdown] tags=["en"]
r"""
# 17 · Gradient boosting

A small regression tree gets every row a little wrong. Its mistakes are numbers too. Why not grow a second tree to predict *them*?

After this lesson you can:

- boost regression trees by hand;
- explain why a residual is a negative gradient, and use that to predict classes;
- choose the rate and the number of rounds;
- work out a second-order leaf and gain, as XGBoost does.
"""

# %% [markdown] tags=["zh"]
r"""
# 17 · 梯度提升

一棵小小的回归树，对每个样本都会差一点。差的这一点本身也是数值，何不再生成一棵树，专门来预测它？

学完本课，你能：

- 手算回归问题的提升树；
- 说明残差为什么就是负梯度，并由此把方法推广到分类；
- 选择学习率和轮数；
- 像 XGBoost 那样，算出二阶方法的叶结点输出和增益。
"""

# %%
import dtviz as dt

dt.language("en")

# %% [markdown] tags=["en"]
r"""
## 1. Predict what is left

Here are the ten rows of Li Hang's example 8.2. We allow ourselves only stumps.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 预测剩下的部分

下面是李航书中例 8.2 的十个样本。我们只许用树桩。
"""

# %%
points = dt.load("boosting-points")
points.T

# %% [markdown] tags=["en"]
r"""
Start with the best single number, the mean: $f_0 = 7.307$. Then repeat three steps.

1. Work out each row's **residual**, $r_i = y_i - f(x_i)$, which is what the model still lacks.
2. Grow a regression tree $T$, as in lesson 11, with the residuals as its target. Each leaf gives their mean, $c$.
3. Add the tree to the model: $f \leftarrow f + T$.

The first six rows lie below the mean and the last four above, and the best cut is between them, at 6.5. Work out the two leaves, then compare. (Section 3 explains `rate`.)
"""

# %% [markdown] tags=["zh"]
r"""
先用一个常数来预测，最好的常数是均值：$f_0 = 7.307$。然后重复以下三步。

1. 算出每个样本的**残差** $r_i = y_i - f(x_i)$，也就是模型还差多少。
2. 以残差为目标，按第 11 课的方法生成一棵回归树 $T$，每个叶结点输出残差的均值 $c$。
3. 把这棵树加到模型上：$f \leftarrow f + T$。

前六个样本低于均值，后四个高于均值，最优划分点就在两者之间的 6.5。先自己算出两个叶结点的输出，再对答案。（`rate` 留到第 3 节再讲。）
"""

# %%
model = dt.boost(points, method="gradient", rounds=6, rate=1, max_depth=1)
dt.explain(model.steps[0])

# %% tags=["claims"]
import math
import re

import numpy as np

assert round(points["y"].mean(), 3) == 7.307 and model.trees[0].root.split.threshold == 6.5
assert (model.steps[0].residuals > 0).tolist() == [False] * 6 + [True] * 4
assert model.at(1).predict(points).round(2).unique().tolist() == [6.24, 8.91]

# %% [markdown] tags=["en"]
r"""
The model now says 6.24 on the left and 8.91 on the right. The book starts from 0, so its first stump has those two numbers as its leaves; from here on we agree.

With `dt.grow` for the trees, the whole method is one short loop.
"""

# %% [markdown] tags=["zh"]
r"""
现在模型在左侧预测 6.24，在右侧预测 8.91。书上从 0 出发，所以它的第一个树桩直接输出这两个数；此后的各轮就完全一样了。

生成树的事交给 `dt.grow`，整个方法就只是一个简短的循环。
"""

# %%
f = points["y"].mean()
for _ in range(6):
    residuals = points.assign(y=points["y"] - f)
    stump = dt.grow(residuals, task="regression", max_depth=1)
    f = f + stump.predict(points)
    cut, left = stump.root.split.threshold, ((points["y"] - f) ** 2).sum()
    print(f"x ≤ {cut}: squared error {left:.2f}")

# %% tags=["claims"]
assert np.allclose(f, model.predict(points))
assert [tree.root.split.threshold for tree in model.trees] == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
assert (10 * model.losses()[1:]).round(2).tolist() == [1.93, 0.80, 0.48, 0.31, 0.23, 0.17]

# %% [markdown] tags=["en"]
r"""
These are the book's six cuts. It rounds as it goes, so some of its errors differ in the last digit.

**Predict.** Below, the left picture shows each round's residuals, with the stump that is fitted to them. The right one shows the sum. Its loss is the mean over the ten rows, a tenth of the totals above.
"""

# %% [markdown] tags=["zh"]
r"""
这正是书上的六个划分点。书上边算边舍入，所以有几个误差的末位略有不同。

**先猜一猜。** 下面左图是每一轮的残差和拟合它的树桩，右图是各棵树之和。图中的损失是十个样本的平均值，即上面各数的十分之一。
"""

# %%
dt.guess("17/six-stumps", dt.explore(model))

# %% tags=["claims"]
assert model.predict(points).round(9).nunique() == 5

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Five. The six stumps cut in only four different places, since 6.5 is used three times. A later stump moves the rows on both sides of an earlier cut, so that cut can be worth making again. No tree is ever changed once it is added; it is only corrected by later ones.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

五个。6.5 用了三次，所以六个树桩只有四个不同的划分点。后来的树桩会改变先前划分点两侧的残差，同一处就可能值得再切一次。树一旦加入就不再改动，只能由后面的树来修正。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## 2. A residual is a negative gradient

Why "gradient"? Take one row, and treat its prediction $f$ as a number that we may move. Its loss is $L = \tfrac12 (y - f)^2$, where the half only tidies the slope:

$$g = \frac{\partial L}{\partial f} = -(y - f), \qquad \text{so} \quad r = -g.$$

The slope $g$ is the **gradient**. To lower a loss, move against its gradient: that is **gradient descent**, and the residual is exactly that move.
But a list of moves for the training rows says nothing about a new row. The tree turns the list into a rule, by which similar rows move alike.

This view frees us from the squared error. For **any** loss with a slope, work out $-g$ for each row and fit a tree to it. Section 4 does so for classes.

## 3. Small steps, and when to stop

Residuals hold noise as well as pattern, and a tree fits both. So add only a part of each tree:

$$f \leftarrow f + \eta\, T, \qquad 0 < \eta \le 1.$$

The number $\eta$ is the **learning rate**, or *shrinkage*. What a tree leaves undone stays in the residuals, for later trees to look at afresh.

**Predict.** Trees of depth 2 are fitted to 100 noisy points on a wave, and judged on 1,000 new ones. After your guess, drag the rounds at each rate.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 残差就是负梯度

为什么叫“梯度”提升？取一个样本，把它的预测值 $f$ 看成可以调整的变量。它的损失是 $L = \tfrac12 (y - f)^2$，乘上二分之一只是为了求导后形式简洁：

$$g = \frac{\partial L}{\partial f} = -(y - f), \qquad \text{即} \quad r = -g$$

这个导数 $g$ 就是**梯度**（gradient）。要减小损失，就朝梯度的反方向走，这叫**梯度下降**，而残差恰好就是要走的这一步。不过，只知道每个训练样本该怎么走，对新样本毫无帮助。树的作用是把它们归纳成规则：相似的样本走同样的一步。

这样一看，就不必局限于平方误差了。**任何**可以求导的损失，都可以先算出各样本的 $-g$，再用一棵树去拟合。第 4 节就用这个办法做分类。

## 3. 小步前进，适时停止

残差里既有规律也有噪声，树会把两者一起拟合。所以每棵树只加一部分：

$$f \leftarrow f + \eta\, T, \qquad 0 < \eta \le 1$$

$\eta$ 称为**学习率**（learning rate），这种做法也叫收缩（shrinkage）。一棵树没做完的部分仍留在残差里，由后面的树重新判断。

**先猜一猜。** 在一条波浪线附近取 100 个带噪声的点，用深度为 2 的树做提升，再用 1000 个新样本检验。猜完之后，在每种学习率下拖动轮数。
"""

# %%
dt.guess("17/small-steps", dt.explore(dt.scenes.learning_rate()))

# %% tags=["claims"]
scene = dt.scenes.learning_rate()
ends = [scene.frame((12, rate)) for rate in range(3)]
seen, unseen, least = np.array([re.findall(r"\d\.\d+(?:e-\d+)?", end.say) for end in ends], float).T
bests = [int(re.search(r"(?:best: |最佳：)(\d+)", end.side)[1]) for end in ends]
assert scene.controls[1].values == [1, 0.3, 0.1] and bests[0] < bests[1] < bests[2] < 150
assert least[2] < least[0] and (seen < least).all() and (least < unseen).all()

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

It comes later, and it is lower. At rate 1, each tree's accidents go into the sum at full size. At 0.1, many trees share the work, and their accidents partly cancel. The price is more rounds.
At every rate, the error on new rows turns upward in the end, while the training error goes on falling.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

来得更晚，也更低。学习率为 1 时，每棵树的偶然误差都原样进入总和；为 0.1 时，许多棵树分担同一件事，偶然误差会部分抵消，代价是需要更多轮。不论学习率多大，新样本上的误差最终都会回升，而训练误差一直在下降。

</details>
"""

# %% [markdown] tags=["en"]
r"""
So the training error cannot say when to stop. **Early stopping** watches a validation set, as pre-pruning did in lesson 06, and keeps the round at which its loss was least.
`dt.boost` gives up after 20 rounds with no new best. Here it weighs penguins, with trees of depth 3. Step on past the best round, to see those that it dropped.
"""

# %% [markdown] tags=["zh"]
r"""
可见，何时停止不能看训练误差。**早停**（early stopping）和第 06 课的预剪枝一样借助验证集，保留验证损失最小的那一轮。连续 20 轮没有更好的结果，`dt.boost` 就不再继续。下面用深度为 3 的树预测企鹅的体重。图中先显示最佳的一轮；再往后翻，还能看到被舍弃的那几轮。
"""

# %%
train, validation = dt.holdout(dt.load("penguins-mass").dropna())
stopped = dt.boost(train, rate=0.3, validation=validation, progress=False)
dt.explore(stopped, step=len(stopped.steps))

# %% tags=["claims"]
assert len(stopped.dropped) == 20 and max(tree.depth for tree in stopped.trees) == 3

# %% [markdown] tags=["en"]
r"""
## 4. Two classes

A sum of trees can be any number, but a probability must lie between 0 and 1. So let the sum $f$ be the **log-odds** of the positive class, $\ln \frac{p}{1 - p}$, and turn it back with

$$p = \frac{1}{1 + \exp(-f)}.$$

Write $y = 1$ for the positive class and $y = 0$ for the other. The **log loss** is the surprise of lesson 01 at the row's real class, in nats: $-\ln p$ if $y = 1$, and $-\ln(1 - p)$ if $y = 0$.
Put in $p$, and both cases become $L = \ln(1 + \exp(f)) - y f$. Its slope $g$, and the slope of that slope, $h$, are

$$g = p - y, \qquad h = p(1 - p).$$

So the residual is $-g = y - p$: what happened, less the chance that we gave it. It never exceeds 1 in size, so a wrong label's pull does not grow exponentially, as it did in AdaBoost. Enough rounds can still learn it.
The trees are still *regression* trees, grown on these residuals.

One thing changes. A residual is a difference of probabilities, but a leaf is added to the log-odds. A step of $c$ in $f$ moves $p$ by about $p(1 - p)\,c$, so the step that uses up a leaf's residuals is

$$c = \frac{\sum r_i}{\sum p_i (1 - p_i)}.$$

Of the 17 melons, 8 are good, so we start from $f_0 = \ln \frac89 = -0.118$.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 二分类

各棵树之和可以是任意实数，概率却必须在 0 和 1 之间。所以让总和 $f$ 表示正类的**对数几率**（log-odds）$\ln \frac{p}{1 - p}$，需要概率时再换算回来：

$$p = \frac{1}{1 + \exp(-f)}$$

正类记 $y = 1$，反类记 $y = 0$。**对数损失**（log loss）就是第 01 课讲的自信息，以奈特为单位，衡量真实类别有多出人意料：$y = 1$ 时为 $-\ln p$，$y = 0$ 时为 $-\ln(1 - p)$。代入 $p$，两种情形可以合写成 $L = \ln(1 + \exp(f)) - y f$。它的一阶导数 $g$ 和二阶导数 $h$ 分别是

$$g = p - y, \qquad h = p(1 - p)$$

于是残差为 $-g = y - p$，即实际结果减去预测的概率。它的绝对值不会超过 1，所以标错的样本的影响不会像在 AdaBoost 中那样按指数增长；不过轮数足够多时，模型仍会把它学进去。拟合这些残差的，仍然是**回归树**。

只有一处不同：残差是概率之差，叶结点的输出却要加到对数几率上。$f$ 增加 $c$，$p$ 大约增加 $p(1 - p)\,c$，所以要抵消一个叶结点里的残差，应当取

$$c = \frac{\sum r_i}{\sum p_i (1 - p_i)}$$

17 个瓜中有 8 个好瓜，所以从 $f_0 = \ln \frac89 = -0.118$ 出发。
"""

# %%
melons = dt.boost(dt.load("watermelon-3.0a"), method="gradient", rounds=20, rate=0.5, max_depth=1)
dt.explain(melons.steps[0])

# %% tags=["claims"]
assert round(melons.start[0], 3) == round(math.log(8 / 9), 3) == -0.118
assert (melons.steps[0].residuals > 0).sum() == 8 and len(melons.data) == 17

# %% [markdown] tags=["en"]
r"""
Try `dt.explore(melons)`. A row swells with its residual, much as it did with its weight in the last lesson.

## 5. The second-order step

That leaf used the second derivative. XGBoost uses it to choose the splits as well. Near the present $f$, adding $c$ changes a row's loss by about $g c + \tfrac12 h c^2$: the slope starts at $g$ and ends near $g + hc$, so it averages $g + \tfrac12 hc$ over a step of $c$.
Add this up over a leaf's rows, with $G = \sum g_i$ and $H = \sum h_i$, and charge a **penalty** of $\tfrac12 \lambda c^2$ for a large leaf:

$$G c + \tfrac12 (H + \lambda)\, c^2.$$

This is a parabola. Its slope, $G + (H + \lambda) c$, is zero at

$$c = -\frac{G}{H + \lambda}, \qquad \text{where the loss has fallen by} \quad \frac12 \cdot \frac{G^2}{H + \lambda}.$$

A split is worth the fall in its two leaves, less the fall that one leaf would give:

$$\text{Gain} = \frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda} - \frac{G^2}{H + \lambda}.$$

We have dropped the $\tfrac12$, which changes no ranking. **The XGBoost paper keeps it; the XGBoost library leaves it out, and so does dtviz.** In an exam, use the form that you were given.
The paper also subtracts $\gamma$, a price for each leaf like the $\alpha$ of lesson 07. Ours is 0, so a node is split if its gain is positive.

For the squared error, $g = f - y$ and $h = 1$, so $H$ counts the rows. In the first round on our ten points, the left six have $G_L = 6.422$ and $H_L = 6$. With $\lambda = 0$, the leaf is their mean residual, $-1.070$, as before.

**Predict.** Now let $\lambda = 1$. The method is called `"newton"`, since a step to the bottom of a fitted parabola is Newton's method.
"""

# %% [markdown] tags=["zh"]
r"""
可以运行 `dt.explore(melons)` 看看：残差大的样本，点画得更大，和上一课权重大的样本很像。

## 5. 二阶方法

上面叶结点的输出用到了二阶导数，XGBoost 则连选择划分也用上它。在当前的 $f$ 附近做泰勒展开，加上 $c$ 之后，一个样本的损失大约改变 $g c + \tfrac12 h c^2$。对叶结点里的样本求和，记 $G = \sum g_i$，$H = \sum h_i$，再加上**正则化项** $\tfrac12 \lambda c^2$，以免输出过大：

$$G c + \tfrac12 (H + \lambda)\, c^2$$

这是一条抛物线。令导数 $G + (H + \lambda) c$ 为零，得

$$c = -\frac{G}{H + \lambda}, \qquad \text{此时损失下降} \quad \frac12 \cdot \frac{G^2}{H + \lambda}$$

一次划分的增益，等于两个叶结点带来的下降量，减去不划分时一个叶结点带来的下降量：

$$\text{Gain} = \frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda} - \frac{G^2}{H + \lambda}$$

这里略去了系数 $\tfrac12$，它不影响各划分的排名。**XGBoost 的论文保留了这个系数，XGBoost 软件库则略去不写，dtviz 与软件库一致。** 考试时以题目给出的形式为准。论文中还要减去 $\gamma$，即每个叶结点的代价，类似第 07 课的 $\alpha$。我们取 $\gamma = 0$，增益为正就划分。

对平方误差，$g = f - y$，$h = 1$，所以 $H$ 就是样本数。在那十个样本的第一轮中，左侧六个样本有 $G_L = 6.422$，$H_L = 6$。取 $\lambda = 0$，叶结点的输出就是残差的均值 $-1.070$，与前面相同。

**先猜一猜。** 现在取 $\lambda = 1$。用抛物线近似再走到它的最低点，正是牛顿法，所以这种方法名叫 `"newton"`。
"""

# %%
newton = dt.boost(points, method="newton", penalty=1, rounds=1, rate=1, max_depth=1)
dt.guess("17/penalty", dt.explain(newton.steps[0]))

# %% tags=["claims"]
sides = newton.trees[0].children(newton.trees[0].root)
assert np.allclose([newton.steps[0].totals(side) for side in sides], [[6.422, 6], [-6.422, 4]])
assert [round(side.value[0], 3) for side in sides] == [-0.917, 1.284]
assert round(6.422 / 6, 3) == 1.070 and math.isclose(6.422 / 4, 1.6055)
assert (
    round(10 * newton.trees[0].steps[0].gain, 3) == round(6.422**2 * (1 / 7 + 1 / 5), 3) == 14.140
)
assert round(14.140 / 2, 3) == 7.070

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Both move towards 0, the leaf with fewer rows by more. The six rows' leaf keeps $6/7$ of its value, and the four rows' leaf $4/5$. It is as if each leaf held $\lambda$ extra rows with no residual, so the leaves with least evidence are trusted least.
The gain is 14.140, which the paper would write as 7.070.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

两个都向 0 收缩，样本少的缩得更多：六个样本的叶结点变为原来的 $6/7$，四个样本的变为 $4/5$。这相当于每个叶结点里多了 $\lambda$ 个残差为零的样本，证据越少，越不轻信。增益是 14.140，按论文的写法则是 7.070。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## The trap

**"More trees cannot hurt; lesson 12 said so."** That was a forest. Here are both on the penguins' mass, scored by $R^2$ on the validation rows.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

**“树多了没有坏处，第 12 课就是这么说的。”** 那说的是随机森林。下面用两种方法预测企鹅的体重，比较验证集上的 $R^2$。
"""

# %%
sizes = (3, 10, 80)
boosted = dt.boost(train, rounds=80, rate=0.5, progress=False)
print("boosting", {n: round(boosted.at(n).score(validation), 3) for n in sizes})

# %%
forests = {n: dt.forest(train, trees=n, progress=False) for n in sizes}
print("forest", {n: round(forests[n].score(validation), 3) for n in sizes})

# %% tags=["claims"]
assert boosted.at(80).score(validation) < boosted.at(10).score(validation) - 0.02
assert forests[3].score(validation) < forests[10].score(validation) < forests[80].score(validation)
assert boosted.losses().is_monotonic_decreasing

# %% [markdown] tags=["en"]
r"""
From 10 trees to 80, the forest gains and boosting loses. A forest *averages* trees that all aim at the same target, so more of them only steady it. Boosting *adds* trees that each aim at what is left, and in the end what is left is noise.

| | Random forest | Gradient boosting |
|---|---|---|
| Its trees are | deep, and grown independently | shallow, and grown in turn |
| Each is fitted to | a bootstrap sample | the residuals so far |
| They are combined by | a mean or a vote | a sum |
| It mainly lowers (lesson 15) | variance | bias |
| More trees | level off | can overfit |

Tuned with care, boosting is often the more accurate on tables. A forest is the harder to get wrong.

## Exercises

**1.** Under the log loss, a leaf holds three positive rows and one negative, all with $p = 0.5$ so far. Find its value with $\lambda = 0$, and with $\lambda = 1$.
"""

# %% [markdown] tags=["zh"]
r"""
从 10 棵增加到 80 棵，随机森林变好了，梯度提升却变差了。森林是对目标相同的树取**平均**，树越多只会越稳定；提升是把各自瞄准残差的树**累加**起来，而残差到最后只剩下噪声。

| | 随机森林 | 梯度提升 |
|---|---|---|
| 树的特点 | 深，彼此独立地生成 | 浅，依次生成 |
| 每棵树拟合 | 一个自助采样集 | 当前的残差 |
| 结合方式 | 平均或投票 | 求和 |
| 主要降低（第 15 课） | 方差 | 偏差 |
| 树越来越多 | 趋于平稳 | 可能过拟合 |

仔细调参之后，梯度提升在表格数据上往往更准；随机森林则更不容易用错。

## 练习

**1.** 采用对数损失。某个叶结点里有三个正例、一个反例，目前都有 $p = 0.5$。分别求 $\lambda = 0$ 和 $\lambda = 1$ 时它的输出。
"""

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

$G = 3 \times (0.5 - 1) + 0.5 = -1$ and $H = 4 \times 0.25 = 1$. So the leaf is 1 with no penalty, and 0.5 with $\lambda = 1$. The mean residual, 0.25, is neither.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

$G = 3 \times (0.5 - 1) + 0.5 = -1$，$H = 4 \times 0.25 = 1$。所以 $\lambda = 0$ 时输出 1，$\lambda = 1$ 时输出 0.5。两者都不等于残差的均值 0.25。

</details>
"""

# %% tags=["claims"]
slopes, curves = 0.5 - np.array([1, 1, 1, 0]), np.full(4, 0.5 * (1 - 0.5))
assert [-slopes.sum() / (curves.sum() + penalty) for penalty in (0, 1)] == [1, 0.5]
assert -slopes.mean() == 0.25

# %% [markdown] tags=["en"]
r"""
**2.** Now a leaf on a table of its own, where $p$ is not so round.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 再换一张表，求一个叶结点的输出；这次的 $p$ 没那么整齐。
"""

# %%
dt.exercise("leaf-value", seed=1)

# %% [markdown] tags=["en"]
r"""
**3.** Boost three stumps by hand, as in section 1. Allow a quarter of an hour.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 仿照第 1 节，手算三轮梯度提升，大约需要一刻钟。
"""

# %%
dt.exercise("gradient-boosting", seed=1)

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
dt.quiz(17)

# %% tags=["claims"]
assert float(dt.quiz(17).parts[0].answer) == round(20 - (14 + 0.1 * 5), 9)

# %% [markdown] tags=["en"]
r"""
## Summary

- Start from a constant. Each round fits a regression tree to the residuals, and adds it, times the rate.
- A residual is the negative gradient of the loss: $y - f$ for the squared error, and $y - p$ for the log loss.
- A smaller rate needs more rounds, and usually does better. Choose the rounds on a validation set.
- The second-order leaf is $-G/(H + \lambda)$, and splits are ranked by the rise in the sum of $G^2/(H + \lambda)$.
- Unlike a forest, boosting can overfit by having too many trees.

## In the books

Li Hang, *Statistical Learning Methods*: section 8.4, for boosted trees, our example and the gradient. Zhou's chapter 8 covers AdaBoost, but not gradient boosting.
The method is J. Friedman's, in "Greedy Function Approximation: A Gradient Boosting Machine" (2001), and is often called GBDT. The second-order gain is from T. Chen and C. Guestrin, "XGBoost: A Scalable Tree Boosting System" (2016).
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 从一个常数出发，每轮用一棵回归树拟合残差，乘以学习率后加到模型上。
- 残差就是损失的负梯度：平方误差下是 $y - f$，对数损失下是 $y - p$。
- 学习率越小，需要的轮数越多，效果通常也越好。轮数要用验证集来选。
- 二阶方法的叶结点输出 $-G/(H + \lambda)$，并按 $G^2/(H + \lambda)$ 之和的增加量来选择划分。
- 与随机森林不同，提升方法的树太多可能过拟合。

## 对照教材

李航《统计学习方法》8.4 节讲提升树、本课的例题和梯度提升。周志华《机器学习》第 8 章讲了 AdaBoost，没有展开梯度提升。梯度提升出自 J. Friedman 2001 年的论文 Greedy Function Approximation: A Gradient Boosting Machine，以树为基学习器时常称为 GBDT。二阶增益出自陈天奇和 C. Guestrin 2016 年的论文 XGBoost: A Scalable Tree Boosting System。
"""
